//! Pairs a document's endpoints with the catalog's operations.

use faultbook_model::{Catalog, Finding, Operation, Rule, path_shape};
use foldhash::HashMap;
use percent_encoding::percent_decode_str;

use super::{Document, Endpoint};

impl Document {
    /// Each endpoint with the catalog's operation of the same id or, failing that, the same route.
    pub fn endpoints_in<'c>(
        &self,
        catalog: &'c Catalog,
    ) -> impl Iterator<Item = (Endpoint<'_>, Option<&'c Operation>)> {
        let by_route: HashMap<_, _> = catalog
            .operations
            .iter()
            .map(|operation| {
                (self.route_key(operation.route.method, &operation.route.path), operation)
            })
            .collect();
        self.endpoints().map(move |endpoint| {
            let by_id = endpoint.id.and_then(|id| catalog.find_operation(id));
            (
                endpoint,
                by_id.or_else(|| {
                    by_route.get(&self.route_key(endpoint.method, endpoint.path)).copied()
                }),
            )
        })
    }

    /// A finding of `rule` if `operation`, which has the id of `endpoint`, has another route.
    pub(crate) fn route_conflict(
        &self,
        endpoint: &Endpoint<'_>,
        operation: &Operation,
        rule: Rule,
    ) -> Option<Finding> {
        let route = &operation.route;
        (self.route_key(endpoint.method, endpoint.path)
            != self.route_key(route.method, &route.path))
        .then(|| {
            let message =
                format!("`{}` is `{route}` in the catalog, not `{endpoint}`", operation.id);
            Finding::new(rule, endpoint.span, message)
                .with_related(operation.span, "the catalog declares it here")
                .with_help(
                    "give it the same route in both; a prefix of all paths belongs in `servers`",
                )
        })
    }

    /// Equal for routes that are one endpoint of this document.
    pub(crate) fn route_key(&self, method: &str, path: &str) -> (String, String) {
        (method.to_ascii_lowercase(), self.path_key(path))
    }

    /// Equal for paths that differ only in their prefix, parameters' names, escapes or stray spaces.
    pub(crate) fn path_key(&self, path: &str) -> String {
        let shape = path_shape(self.below_prefix(path.trim()));
        percent_decode_str(&shape).decode_utf8_lossy().trim_end().to_owned()
    }
}
