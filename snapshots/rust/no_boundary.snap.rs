
/// The API's name.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub const NAME: &str = "No boundary";

/// The contract's version.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub const VERSION: &str = "1.0.0";

/// Every error's descriptor, in the order of the codes.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub static ERROR_CATALOG: &[::faultbook::ErrorDescriptor] = {
    use ::faultbook::{ContextKey, ContextKind, ErrorDescriptor};
    &[
        ErrorDescriptor {
            code: "AUTH_FAILED",
            source: "AUTH",
            surfaces: &["MOBILE_APP"],
            action: "FIX_REQUEST",
            message_key: "failed",
            context: &[],
        },
    ]
};

/// How this API's responses are written and read.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub static WIRE: ::faultbook::CatalogWire = {
    use ::faultbook::__private::wire::*;
    let wire = || Wire {
        actions: vec![("401".into(), "LOGIN_REQUIRED".into()), ("408".into(), "RETRY".into()), ("429".into(), "RETRY".into()), ("4xx".into(), "FIX_REQUEST".into()), ("5xx".into(), "RETRY".into()), ("default".into(), "CONTACT_SUPPORT".into())],
        ..Wire::envelope()
    };
    catalog_wire(wire, ERROR_CATALOG, &[], Language::NONE)
};

/// The values of `error_source`.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub mod sources {
    /// `Sessions.`
    pub const AUTH: &str = "AUTH";
}

/// The values of `error_action`.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub mod actions {
    /// `Show the message and the request id, and offer a way to reach support.`
    pub const CONTACT_SUPPORT: &str = "CONTACT_SUPPORT";
    /// `Show the message so that the user can change the request.`
    pub const FIX_REQUEST: &str = "FIX_REQUEST";
    /// `Send the user to sign in; a message alone is not enough.`
    pub const LOGIN_REQUIRED: &str = "LOGIN_REQUIRED";
    /// `Offer to try again; the same request may succeed later.`
    pub const RETRY: &str = "RETRY";
}

/// A struct for each code. Its fields are sent to the client.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub mod errors {
    use ::faultbook::__private as rt;
    use super::operations;

    /// `AUTH_FAILED`, with the action `FIX_REQUEST`.
    pub struct AuthFailed;
    impl rt::CatalogError for AuthFailed {
        type Catalog = operations::Any;
        const KEY: &str = "AUTH_FAILED";
    }
}

/// A type for each error set, as in `Raised<sets::Name>`.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub mod sets {
    use ::faultbook::__private as rt;
    use super::{errors, operations};
}

/// A type for each operation, as in `ApiResult<T, operations::Name>`.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub mod operations {
    use ::faultbook::__private as rt;
    use super::errors;

    /// Declares every error, for handlers that the catalog does not list.
    pub enum Any {}
    impl rt::Operation for Any {
        type Catalog = Self;
    }
    impl<E: rt::CatalogError<Catalog = Self>> rt::Declares<E> for Any {}
    impl rt::Catalog for Any {
        const NAME: &str = super::NAME;
        const VERSION: &str = super::VERSION;
        fn wire() -> &'static rt::CatalogWire {
            &super::WIRE
        }
    }

    /// The operation `signIn`: `POST /sessions`.
    pub enum SignIn {}
    impl rt::Listed for SignIn {
        type Catalog = Any;
        type Path = rt::Routable;
        const ENTRY: rt::OperationEntry = rt::OperationEntry {
            id: "signIn",
            method: "POST",
            path: "/sessions",
            codes: &["AUTH_FAILED"],
        };
    }
    trait InSignIn_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InSignIn_> rt::Declares<E_> for SignIn {}
    impl InSignIn_ for errors::AuthFailed {}
}
