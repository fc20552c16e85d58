//! The `sets` and `operations` modules: types that say which errors may be raised.

use std::fmt::{self, Formatter};

use faultbook_model::{
    ErrorId, ErrorSet, Operation, Route,
    names::{ANY_OPERATION, type_name},
    path_parameters,
    words::{joined, quoted},
};

use crate::{Emitter, module, text::literal};

/// The most that axum's router takes in one path.
const MAX_PATH_PARAMETERS: usize = 25;

impl Emitter<'_> {
    pub fn sets(&self, out: &mut Formatter<'_>) -> fmt::Result {
        module(out, "sets", "A type for each error set, as in `Raised<sets::Name>`.", |out| {
            writeln!(out, "    use super::{{errors, operations}};")?;
            self.catalog.sets.iter().try_for_each(|set| self.set(out, set))
        })
    }

    pub fn operations(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let doc = "A type for each operation, as in `ApiResult<T, operations::Name>`.";
        module(out, "operations", doc, |out| {
            writeln!(out, "    use super::errors;")?;
            self.any_operation(out)?;
            self.catalog.operations.iter().try_for_each(|operation| self.operation(out, operation))
        })
    }

    fn set(&self, out: &mut Formatter<'_>, set: &ErrorSet) -> fmt::Result {
        let name = type_name(&set.name);
        // No name from a catalog becomes `Outer_`, `E_` or `In..._`, so those hide no set or operation.
        writeln!(
            out,
            "
    /// The error set `{}`.
    pub enum {name} {{}}
    impl rt::ErrorSet for {name} {{
        type Catalog = operations::{ANY_OPERATION};
    }}
    impl<Outer_> rt::Within<Outer_> for {name}
    where",
            set.name
        )?;
        for &error in &set.errors {
            writeln!(out, "        Outer_: rt::Declares<errors::{}>,", self.error_type(error))?;
        }
        writeln!(out, "    {{}}")?;
        self.declarations(out, &name, &set.errors)
    }

    /// Being one to a catalog, this type also stands for the catalog itself.
    fn any_operation(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "
    /// Declares every error, for handlers that the catalog does not list.
    pub enum {ANY_OPERATION} {{}}
    impl rt::Operation for {ANY_OPERATION} {{
        type Catalog = Self;
    }}
    impl<E: rt::CatalogError<Catalog = Self>> rt::Declares<E> for {ANY_OPERATION} {{}}
    impl rt::Catalog for {ANY_OPERATION} {{
        const NAME: &str = super::NAME;
        const VERSION: &str = super::VERSION;
        fn wire() -> &'static rt::CatalogWire {{
            &super::WIRE
        }}
    }}"
        )?;
        if self.catalog.wire.field.is_some() {
            writeln!(out, "    impl rt::HasFields for {ANY_OPERATION} {{}}")?;
        }
        let Some(boundary) = self.catalog.boundary else { return Ok(()) };
        writeln!(
            out,
            "    impl rt::Boundary for {ANY_OPERATION} {{
        type InvalidRequest = errors::{};
        type Unexpected = errors::{};
    }}",
            self.error_type(boundary.invalid_request),
            self.error_type(boundary.unexpected),
        )
    }

    fn operation(&self, out: &mut Formatter<'_>, operation: &Operation) -> fmt::Result {
        let Operation { id, route, errors, .. } = operation;
        let (name, method, path) = (type_name(id), route.method, literal(&route.path));
        let path_type = if axum_can_match(route) { "Routable" } else { "Unroutable" };
        let codes = errors.iter().map(|&error| quoted(&self.catalog[error].code));
        writeln!(
            out,
            r#"
    /// The operation `{id}`: `{route}`.
    pub enum {name} {{}}
    impl rt::Listed for {name} {{
        type Catalog = {ANY_OPERATION};
        type Path = rt::{path_type};
        const ENTRY: rt::OperationEntry = rt::OperationEntry {{
            id: "{id}",
            method: "{method}",
            path: {path},
            codes: &[{}],
        }};
    }}"#,
            joined(codes, ", ")
        )?;
        self.declarations(out, &name, errors)
    }

    /// rustc compares every two impls of one trait for one type. So each group has a trait of its
    /// own, which each of its errors has once.
    fn declarations(&self, out: &mut Formatter<'_>, name: &str, errors: &[ErrorId]) -> fmt::Result {
        writeln!(
            out,
            "    trait In{name}_ {{}}
    #[diagnostic::do_not_recommend]
    impl<E_: In{name}_> rt::Declares<E_> for {name} {{}}"
        )?;
        errors.iter().try_for_each(|&error| {
            writeln!(out, "    impl In{name}_ for errors::{} {{}}", self.error_type(error))
        })
    }

    fn error_type(&self, error: ErrorId) -> &str {
        &self.error_types[error.index()]
    }
}

/// OpenAPI allows more paths than axum, which would panic at start on the others.
fn axum_can_match(route: &Route) -> bool {
    let ends_segment = |rest: &str| rest.starts_with('/');
    let path = format!("{}/", route.path);
    path.split('}').skip(1).all(ends_segment)
        && path_parameters(&route.path).count() <= MAX_PATH_PARAMETERS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axum_matches_a_parameter_only_at_the_end_of_a_segment() {
        let parameters = |count| (0..count).map(|n| format!("/{{p{n}}}")).collect::<String>();
        let can_match = |path: &str| axum_can_match(&format!("GET {path}").parse().unwrap());
        for path in ["/", "/a/{id}", "/{id}/", "/v{version}/a:b", &parameters(25)] {
            assert!(can_match(path), "{path}");
        }
        for path in ["/{name}.json", "/{id}:cancel/a", "/{a}{b}", "/{a}-{b}", &parameters(26)] {
            assert!(!can_match(path), "{path}");
        }
    }
}
