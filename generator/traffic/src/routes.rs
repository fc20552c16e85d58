//! Finds the operation that a request was for.

use std::borrow::Cow;

use faultbook_model::{Operation, path_shape};
use foldhash::HashMap;
use percent_encoding::percent_decode_str;

/// What [`path_shape`] puts in a parameter's place.
const PARAMETER: &str = "{}";

/// The paths that go on from one segment.
#[derive(Debug, Default)]
pub(crate) struct Routes<'c> {
    /// Those whose path ends here.
    operations: Vec<&'c Operation>,
    literal: HashMap<String, Self>,
    /// By segments such as `{}.json` and `{}`, the longest first.
    patterned: Vec<(String, Self)>,
}

impl<'c> Routes<'c> {
    pub fn new(operations: &'c [Operation]) -> Self {
        let mut root = Self::default();
        for operation in operations {
            let shape = path_shape(&operation.route.path);
            shape.split('/').skip(1).fold(&mut root, Self::below).operations.push(operation);
        }
        root
    }

    fn below(&mut self, segment: &str) -> &mut Self {
        let segment = &*decoded(segment);
        if !segment.contains(PARAMETER) {
            return self.literal.entry(segment.to_owned()).or_default();
        }
        let order = |(own, _): &(String, Self)| (segment.len(), segment).cmp(&(own.len(), own));
        let position = self.patterned.binary_search_by(order).unwrap_or_else(|position| {
            self.patterned.insert(position, (segment.to_owned(), Self::default()));
            position
        });
        &mut self.patterned[position].1
    }

    /// As in routers, a literal segment wins over a parameter, and a final slash may be left over.
    pub fn find(&self, method: &str, path: &str) -> Option<&'c Operation> {
        let path = if path.is_empty() { path } else { path.strip_prefix('/')? };
        self.descend(method, Some(path))
            .or_else(|| self.descend(method, Some(path.strip_suffix('/')?)))
    }

    fn descend(&self, method: &str, path: Option<&str>) -> Option<&'c Operation> {
        let Some(path) = path else {
            return self
                .operations
                .iter()
                .copied()
                .find(|it| it.route.method.eq_ignore_ascii_case(method));
        };
        let (segment, rest) =
            path.split_once('/').map_or((path, None), |(it, rest)| (it, Some(rest)));
        let segment = &*decoded(segment);
        let fitting = self.patterned.iter().filter(|(pattern, _)| fits(pattern, segment));
        let mut next = self.literal.get(segment).into_iter().chain(fitting.map(|(_, next)| next));
        next.find_map(|next| next.descend(method, rest))
    }
}

/// Clients differ in what they escape: `1%3Acancel` is `1:cancel`.
fn decoded(segment: &str) -> Cow<'_, str> {
    percent_decode_str(segment).decode_utf8_lossy()
}

/// Whether `segment` is `pattern` with at least one character for each parameter.
fn fits(pattern: &str, segment: &str) -> bool {
    fn after_one(text: &str) -> Option<&str> {
        text.strip_prefix(|_| true)
    }
    let (first, rest) = pattern.split_once(PARAMETER).unwrap_or_default();
    let (middle, last) =
        rest.rsplit_once(PARAMETER).map_or((None, rest), |(it, last)| (Some(it), last));
    let mut literals = middle.into_iter().flat_map(|it| it.split(PARAMETER));
    (segment.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)))
        .and_then(|inner| {
            literals.try_fold(inner, |rest, it| Some(after_one(rest)?.split_once(it)?.1))
        })
        .is_some_and(|rest| !rest.is_empty())
}

/// `path` without a first segment such as `/api` or `/v2`, which OpenAPI keeps out of its paths.
pub(crate) fn without_prefix(path: &str) -> Option<&str> {
    let path = path.strip_prefix('/')?;
    let (first, rest) = path.split_at(path.find('/')?);
    let is_version = first.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
    (is_version || first == "api").then_some(rest)
}
