//! Routes that would match the same requests.

use foldhash::HashMap;

use crate::{Finding, Report, Route, Rule, Spanned, draft::Draft, path_shape};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    let mut routes: Vec<_> = draft.operations.iter().flat_map(|(_, it)| &it.route).collect();
    routes.sort_by_key(|route| route.span);

    let mut by_shape: HashMap<String, Vec<&Spanned<Route>>> = HashMap::default();
    for route in routes {
        let alike = by_shape.entry(path_shape(&route.path)).or_default();
        if let Some(first) = alike.iter().find(|first| first.method == route.method) {
            report.add(Finding::duplicate(
                format_args!("the route `{route}`"),
                first.span,
                route.span,
            ));
            continue;
        }
        // OpenAPI and axum both refuse two spellings of one path.
        if let Some(first) = alike.first().filter(|first| first.path != route.path) {
            let message =
                format!("`{}` is the path `{}` with other parameter names", route.path, first.path);
            report.add(
                Finding::new(Rule::Duplicate, route.span, message)
                    .with_related(first.span, "first given here")
                    .with_help("use the same names in both"),
            );
        }
        alike.push(route);
    }
}
