//! The codes, statuses and operations of an OpenAPI document.

mod answer;
mod leaves;

use std::collections::{BTreeMap, BTreeSet};

use faultbook_model::{
    FileId, Files, Report, Route, Span, Spanned, names, path_shape, wire::status, yaml::Node,
};
use faultbook_openapi::Document;
use foldhash::{HashMap, HashSet};
use heck::ToLowerCamelCase;

use self::answer::{Answer, value_at};
use super::{Field, List, Record, tree::Tree, unreadable};
use crate::sample::{Body, Step, Way, code_rank, is_message_key};

/// What a document says besides its codes.
pub(crate) struct Api {
    pub title: Option<String>,
    pub operations: Vec<ImportedOperation>,
    /// One for each response, from which the wire is derived as from a recording.
    pub bodies: Vec<Body>,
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
    /// Of the responses that allow it, and of those with an example of it.
    statuses: [BTreeSet<Option<u16>>; 2],
    message: Option<&'d Node>,
}

pub(super) fn read(file: FileId, files: &dyn Files, report: &mut Report) -> Option<List> {
    let start = Span::new(file, 0..0);
    let path = start.holding(report.sources.path(file).to_owned());
    let document = Document::load(&path, files, report)?;
    let answers = Answer::all(&document);
    let failures: Vec<_> = answers.iter().filter(|answer| !answer.is_success).collect();
    let Some(way) = code_way(&failures) else {
        let help = "codes are read from an `enum` or an example of each failure; for a list \
                    elsewhere, pass its keys, as in `--export components.schemas.ErrorCode.enum`";
        report.add(*unreadable(start, "no response in this document names an error code", help));
        return None;
    };

    let mut codes = vec![BTreeSet::new(); document.endpoints().count()];
    let mut mentions = BTreeMap::new();
    for answer in &failures {
        for first in answer.codes_at(&way) {
            let code = first.as_str()?;
            let new = || Mentions { first, statuses: Default::default(), message: None };
            mentions.entry(code).or_insert_with(new).statuses[0].insert(answer.status);
            codes[answer.endpoint].insert(code.to_owned());
        }
        for example in &answer.examples {
            let code = value_at(example, &way).and_then(Node::as_str);
            if let Some(mention) = code.and_then(|code| mentions.get_mut(code)) {
                let beside = value_at(example, &way[..way.len() - 1])?.entries().iter();
                let mut texts =
                    beside.filter(|it| is_message_key(&it.key) && it.value.as_str() != code);
                mention.message = mention.message.or(texts.next().map(|it| &it.value));
                mention.statuses[1].insert(answer.status);
            }
        }
    }
    // A catalog has a text for every code or for none.
    let has_texts = mentions.values().all(|it| it.message.and_then(Node::as_str).is_some());
    let records = mentions.values().map(|it| record(it, has_texts)).collect();

    let body = |answer: &Answer<'_>| {
        Some(if answer.is_success {
            Body::described(answer.body(None), Some(200))
        } else {
            Body::described(answer.body(Some((&way, answer.codes_at(&way).first()?))), None)
        })
    };
    let title = document.get(document.root(), "info").and_then(|info| info.get("title")?.as_str());
    let api = Api {
        title: title.map(str::to_owned),
        operations: operations(&document, codes, report),
        bodies: answers.iter().filter_map(body).collect(),
    };
    Some(List { records, assumptions: Vec::new(), api: Some(api) })
}

/// Among the places whose key may be that of a code, the one with the most values.
fn code_way(failures: &[&Answer<'_>]) -> Option<Way> {
    let mut values = BTreeMap::<_, HashSet<_>>::new();
    for answer in failures {
        for way in answer.ways().into_iter().filter(|way| code_rank(way) > 0) {
            let codes = answer.codes_at(&way);
            values.entry(way).or_default().extend(codes.into_iter().map(Node::as_str));
        }
    }
    let is_own = |way: &Way| !way.contains(&Step::First);
    let score = |(way, codes): &(Way, HashSet<_>)| {
        (code_rank(way) > 1, is_own(way), codes.len(), code_rank(way))
    };
    values.into_iter().filter(|(_, codes)| !codes.is_empty()).max_by_key(score).map(|(way, _)| way)
}

/// A code has a status only if the document gives it no other.
fn record(mentions: &Mentions<'_>, has_texts: bool) -> Record {
    let span = mentions.first.span;
    let status =
        mentions.statuses.iter().find_map(|all| all.first().copied().filter(|_| all.len() == 1)?);
    let status = status.filter(|&it| status::has_body(it));
    let fields = [
        ("wireCode", Some(mentions.first.field(""))),
        ("status", status.map(|it| Field::Status(span.holding(it.to_string())))),
        ("message", mentions.message.filter(|_| has_texts).map(|it| it.field(""))),
    ];
    let fields =
        fields.into_iter().filter_map(|(title, it)| Some((span.holding(title.to_owned()), it?)));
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
                report.add(*unreadable(endpoint.span, format!("`{endpoint}` is left out"), advice));
            }
        }
    }
    operations
}
