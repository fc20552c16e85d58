//! What each extractor adds to its operation's document.

use axum::{
    Extension, Form, Json,
    body::Bytes,
    extract::{
        ConnectInfo, FromRequest, FromRequestParts, MatchedPath, NestedPath, OriginalUri, Path,
        Query, RawPathParams, RawQuery, Request, State,
    },
    http::{HeaderMap, Method, Uri, request::Parts},
};
use utoipa::{
    IntoParams, ToSchema,
    openapi::{RefOr, Required, path::ParameterIn},
};

use super::OperationDoc;
use crate::{RequestId, axum::for_each_arity};

/// An extractor that can say what it needs from a request.
///
/// ```
/// use faultbook::utoipa::{Documented, OperationDoc};
///
/// struct Member;
///
/// impl Documented for Member {
///     fn document(doc: &mut OperationDoc) {
///         doc.bearer_auth("member");
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "the extractor `{Self}` is not documented",
    note = "if it is yours and adds nothing to the OpenAPI document, write `impl faultbook::Documented for {Self} {{}}`",
    note = "if it is another crate's, take `faultbook::Undocumented<{Self}>`; `Multipart` needs only the feature `multipart`"
)]
pub trait Documented {
    /// Adds parameters, a body or a security requirement. By default, nothing.
    fn document(doc: &mut OperationDoc) {
        let _ = doc;
    }
}

impl<T: ToSchema> Documented for Json<T> {
    fn document(doc: &mut OperationDoc) {
        doc.body::<T>("application/json");
    }
}

impl<T: ToSchema> Documented for Form<T> {
    fn document(doc: &mut OperationDoc) {
        doc.body::<T>("application/x-www-form-urlencoded");
    }
}

impl Documented for String {
    fn document(doc: &mut OperationDoc) {
        doc.body::<Self>("text/plain");
    }
}

/// Any form. `route_with` can say which parts it has.
#[cfg(feature = "multipart")]
impl Documented for axum::extract::Multipart {
    fn document(doc: &mut OperationDoc) {
        doc.body_of("multipart/form-data", utoipa::openapi::Object::new().into());
    }
}

/// Another crate's extractor, for which you cannot implement [`Documented`]. It adds nothing to the document.
#[derive(Debug, Clone, Copy)]
pub struct Undocumented<T>(pub T);

impl<T> Documented for Undocumented<T> {}

impl<S: Send + Sync, T: FromRequestParts<S>> FromRequestParts<S> for Undocumented<T> {
    type Rejection = T::Rejection;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, T::Rejection> {
        T::from_request_parts(parts, state).await.map(Self)
    }
}

impl<S: Send + Sync, T: FromRequest<S>> FromRequest<S> for Undocumented<T> {
    type Rejection = T::Rejection;

    async fn from_request(request: Request, state: &S) -> Result<Self, T::Rejection> {
        T::from_request(request, state).await.map(Self)
    }
}

impl<T: IntoParams> Documented for Query<T> {
    fn document(doc: &mut OperationDoc) {
        for mut parameter in T::into_params(|| Some(ParameterIn::Query)) {
            // Without its `axum_extras` feature, utoipa's derive ignores the hint above.
            parameter.parameter_in = ParameterIn::Query;
            doc.parameter(parameter);
        }
    }
}

impl<T: Documented> Documented for Option<T> {
    fn document(doc: &mut OperationDoc) {
        let before = doc.operation.security.clone();
        let had_body = doc.operation.request_body.is_some();
        T::document(doc);
        if let (false, Some(RefOr::T(body))) = (had_body, &mut doc.operation.request_body) {
            body.required = Some(Required::False);
        }
        if doc.operation.security != before {
            let without = before.unwrap_or_else(|| vec![Default::default()]);
            doc.operation.security.get_or_insert_default().extend(without);
        }
    }
}

impl<T: Documented, E> Documented for Result<T, E> {
    fn document(doc: &mut OperationDoc) {
        T::document(doc);
    }
}

/// The catalog's route names the path's parameters, whether or not a handler extracts them.
impl<T> Documented for Path<T> {}
impl<T> Documented for ConnectInfo<T> {}
impl<T> Documented for Extension<T> {}
impl<T> Documented for State<T> {}

macro_rules! adds_nothing {
    ($($extractor:ty),*) => {$(
        impl Documented for $extractor {}
    )*};
}
adds_nothing!((), Bytes, HeaderMap, Method, Parts, Request, RequestId, Uri);
adds_nothing!(MatchedPath, NestedPath, OriginalUri, RawPathParams, RawQuery);

macro_rules! tuple {
    ([$($head:ident)*] $last:ident) => {
        #[doc(hidden)]
        impl<$($head: Documented,)* $last: Documented> Documented for ($($head,)* $last,) {
            fn document(doc: &mut OperationDoc) {
                $($head::document(doc);)*
                $last::document(doc);
            }
        }
    };
}
for_each_arity!(tuple);
