//! The codes, statuses and operations of an OpenAPI document.

mod answer;
mod in_success;
mod leaves;
mod outcomes;

use std::collections::{BTreeMap, BTreeSet};

use faultbook_model::{
    Files, Report, Route, Span, Spanned, names, path_shape, wire::status, yaml::Node,
};
use faultbook_openapi::Document;
use foldhash::{HashMap, HashSet};
use heck::ToLowerCamelCase;

use self::{leaves::Example, outcomes::Outcomes};
use super::{Field, List, Record, tree::Tree};
use crate::{not_imported, sample::Body};

/// What a document says besides its codes.
pub(crate) struct Api {
    pub title: Option<String>,
    pub operations: Vec<ImportedOperation>,
    /// One for each response, from which the wire is derived as from a recording.
    pub bodies: Vec<Body>,
    pub codes_with_2xx: HashSet<String>,
}

pub(crate) struct ImportedOperation {
    pub id: String,
    pub route: Spanned<Route>,
    /// As they are on the wire.
    pub codes: BTreeSet<String>,
}

/// What the document says about one code.
struct Mentions<'d> {
    first: &'d Node,
    /// Of the responses that allow it, of those with their own example of it, and of those with only shared ones.
    statuses: [BTreeSet<Option<u16>>; 3],
    message: Option<&'d Node>,
    /// Its source and its action, by their keys.
    terms: BTreeMap<&'static str, &'d Node>,
}

pub(super) fn read(root: Node, files: &dyn Files, report: &mut Report) -> Option<List> {
    let start = Span::new(root.span.file, 0..0);
    let document = Document::from_root(root, files, report)?;
    let Some(outcomes) = Outcomes::of(&document, report) else {
        let help = "codes are read from an `enum` or an example of each failure; for a list \
                    elsewhere, pass its keys, as in `--export components.schemas.ErrorCode.enum`";
        report.add(*not_imported(start, "no response in this document names an error code", help));
        return None;
    };

    let way = &outcomes.way;
    let mut codes_with_2xx = HashSet::default();
    let mut codes = vec![BTreeSet::new(); document.endpoints().count()];
    let mut mentions = BTreeMap::new();
    let new = |first| Mentions {
        first,
        statuses: Default::default(),
        message: None,
        terms: BTreeMap::new(),
    };
    for answer in &outcomes.failures {
        for first in outcomes.codes(answer) {
            let code = first.as_str()?;
            mentions.entry(code).or_insert(new(first)).statuses[0].insert(answer.status);
            codes[answer.endpoint].insert(code.to_owned());
            codes_with_2xx.extend(answer.is_2xx.then(|| code.to_owned()));
        }
        let examples =
            Vec::from_iter(answer.examples_at(way).filter(|it| outcomes.is_error(it.node)));
        let has_own = examples.iter().any(|it| !it.is_shared);
        for Example { node, is_shared } in examples {
            let [_, own, shared] =
                &mut mentions.entry(node.as_str()?).or_insert(new(node)).statuses;
            own.extend((!is_shared).then_some(answer.status));
            shared.extend((!has_own).then_some(answer.status));
        }
        for (code, key, term) in answer.terms_beside(way) {
            if let Some(mention) = mentions.get_mut(code) {
                mention.terms.insert(key, term);
            }
        }
        for (code, text) in answer.texts_beside(way) {
            if let Some(mention) = mentions.get_mut(code) {
                mention.message.get_or_insert(text);
            }
        }
    }
    // A catalog has a text for every code or for none. A shared example's code does not cost the rest theirs.
    let has_text = |it: &Mentions<'_>| it.message.and_then(Node::as_str).is_some();
    let is_aside = |it: &Mentions<'_>| {
        let [allowed, own, shared] = &it.statuses;
        own.is_empty() && (allowed.is_empty() || !shared.is_empty())
    };
    let has_texts = mentions.values().all(|it| has_text(it) || is_aside(it));
    let records = mentions.values().map(|it| record(it, has_texts)).collect();

    let title = document.get(document.root(), "info").and_then(|info| info.get("title")?.as_str());
    let api = Api {
        title: title.map(str::to_owned),
        operations: operations(&document, codes, report),
        bodies: outcomes.bodies(),
        codes_with_2xx,
    };
    Some(List { records, assumptions: Vec::from_iter(outcomes.assumption()), api: Some(api) })
}

/// A code has a status only if the document gives it no other.
fn record(mentions: &Mentions<'_>, has_texts: bool) -> Record {
    let span = mentions.first.span;
    let [allowed, own, shared] = &mentions.statuses;
    let statuses = [allowed, if own.is_empty() { shared } else { own }];
    let status = statuses.iter().find_map(|all| all.first().copied().filter(|_| all.len() == 1)?);
    let status = status.filter(|&it| status::has_body(it));
    let fields = [
        ("wireCode", Some(mentions.first.field(""))),
        ("status", status.map(|it| Field::Status(span.holding(it.to_string())))),
        ("message", mentions.message.filter(|_| has_texts).map(|it| it.field(""))),
    ];
    let terms = mentions.terms.iter().map(|(key, term)| (*key, Some(term.field(""))));
    let fields = fields
        .into_iter()
        .chain(terms)
        .filter_map(|(title, it)| Some((span.holding(title.to_owned()), it?)));
    Record { key: None, group: None, span, fields: Ok(fields.collect()) }
}

fn operations(
    document: &Document,
    codes: Vec<BTreeSet<String>>,
    report: &mut Report,
) -> Vec<ImportedOperation> {
    let mut taken = HashSet::from_iter([names::ANY_OPERATION.to_owned()]);
    let (mut operations, mut spellings) = (Vec::new(), HashMap::default());
    for (endpoint, codes) in document.endpoints().zip(codes) {
        // A catalog has one spelling of each path's parameters.
        let path = spellings.entry(path_shape(endpoint.path)).or_insert(endpoint.path);
        match format!("{} {path}", endpoint.method).parse() {
            Ok(route) => {
                let written = endpoint
                    .id
                    .into_iter()
                    .flat_map(|id| [id.to_owned(), id.to_lower_camel_case()]);
                let from_route = endpoint.to_string().to_lower_camel_case();
                let numbered = (2..).map(|number| format!("{from_route}{number}"));
                let mut ids = written.chain([from_route.clone()]).chain(numbered);
                let id =
                    ids.find(|id| names::is_group_name(id) && taken.insert(names::type_name(id)));
                operations.extend(id.map(|id| ImportedOperation {
                    id,
                    route: endpoint.span.holding(route),
                    codes,
                }));
            }
            Err(advice) => {
                report.add(*not_imported(
                    endpoint.span,
                    format!("`{endpoint}` is left out"),
                    advice,
                ));
            }
        }
    }
    operations
}
