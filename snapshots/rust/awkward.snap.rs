
/// The API's name.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub const NAME: &str = "Awkward \"API\" */ \\ \u{d55c}\u{ae00}";

/// The contract's version.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub const VERSION: &str = "2.0.0-rc.1";

/// Every error's descriptor, in the order of the codes.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub static ERROR_CATALOG: &[::faultbook::ErrorDescriptor] = {
    use ::faultbook::{ContextKey, ContextKind, ErrorDescriptor};
    &[
        ErrorDescriptor {
            code: "API_ERROR",
            source: "API",
            surfaces: &["SHARED_API"],
            action: "FIX_REQUEST",
            message_key: "quotes",
            context: &[],
        },
        ErrorDescriptor {
            code: "API_RESULT",
            source: "API",
            surfaces: &["SHARED_API"],
            action: "RETRY",
            message_key: "fence",
            context: &[ContextKey { name: "count", kind: ContextKind::Number, is_optional: false }],
        },
        ErrorDescriptor {
            code: "ERROR_DESCRIPTOR",
            source: "ERROR",
            surfaces: &["SHARED_API"],
            action: "CONTACT_SUPPORT",
            message_key: "keywords",
            context: &[ContextKey { name: "type", kind: ContextKind::Either, is_optional: false }, ContextKey { name: "self", kind: ContextKind::Either, is_optional: false }, ContextKey { name: "crate", kind: ContextKind::Either, is_optional: false }, ContextKey { name: "gen", kind: ContextKind::Either, is_optional: false }, ContextKey { name: "class", kind: ContextKind::Either, is_optional: false }, ContextKey { name: "arguments", kind: ContextKind::Either, is_optional: false }],
        },
        ErrorDescriptor {
            code: "RESULT_V_3_3",
            source: "RESULT",
            surfaces: &["SHARED_API"],
            action: "LOGIN_REQUIRED",
            message_key: "hebrew",
            context: &[ContextKey { name: "title", kind: ContextKind::String, is_optional: false }, ContextKey { name: "count", kind: ContextKind::Number, is_optional: false }, ContextKey { name: "decidedOn", kind: ContextKind::Either, is_optional: false }],
        },
        ErrorDescriptor {
            code: "SERVER_UNEXPECTED",
            source: "SERVER",
            surfaces: &["SHARED_API"],
            action: "RETRY",
            message_key: "a \"key\" \\ \u{d0a4}",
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
    /// ```` ```\npanic!()\n``` ````
    pub const API: &str = "API";
    /// `indented [link] <b>`
    pub const ERROR: &str = "ERROR";
    /// `\u{2068}שם\u{2069}`
    pub const RESULT: &str = "RESULT";
    /// `*/ "# \`
    pub const SERVER: &str = "SERVER";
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

    /// `API_ERROR`, with the action `FIX_REQUEST`: `` */ `tick` $'{'x'}' "quoted" \ "# \r\n</script> ``
    pub struct ApiError;
    impl rt::CatalogError for ApiError {
        type Catalog = operations::Any;
        const KEY: &str = "API_ERROR";
    }

    /// `API_RESULT`, with the action `RETRY`: ```` {count} of:\n\n    panic!()\n\n```rust\npanic!()\n``` ````
    pub struct ApiResult {
        /// Sent as `count`.
        pub count: rt::Number,
    }
    impl rt::CatalogError for ApiResult {
        type Catalog = operations::Any;
        const KEY: &str = "API_RESULT";
        #[inline]
        fn into_context(self) -> rt::Context {
            rt::context([self.count.into()])
        }
    }

    /// `ERROR_DESCRIPTOR`, with the action `CONTACT_SUPPORT`: `{type} {self} {crate} {gen} {class} {arguments}`
    pub struct ErrorDescriptor {
        /// Sent as `type`.
        pub r#type: rt::ContextValue,
        /// Sent as `self`.
        pub self_: rt::ContextValue,
        /// Sent as `crate`.
        pub crate_: rt::ContextValue,
        /// Sent as `gen`.
        pub r#gen: rt::ContextValue,
        /// Sent as `class`.
        pub class: rt::ContextValue,
        /// Sent as `arguments`.
        pub arguments: rt::ContextValue,
    }
    impl rt::CatalogError for ErrorDescriptor {
        type Catalog = operations::Any;
        const KEY: &str = "ERROR_DESCRIPTOR";
        #[inline]
        fn into_context(self) -> rt::Context {
            rt::context([self.r#type.into(), self.self_.into(), self.crate_.into(), self.r#gen.into(), self.class.into(), self.arguments.into()])
        }
    }

    /// `RESULT_V_3_3`, with the action `LOGIN_REQUIRED`: `שלום \u{2068}{title}\u{2069} \u{202e}{count} {decidedOn}`
    pub struct ResultV33 {
        /// Sent as `title`.
        pub title: ::std::string::String,
        /// Sent as `count`.
        pub count: rt::Number,
        /// Sent as `decidedOn`.
        pub decided_on: rt::ContextValue,
    }
    impl rt::CatalogError for ResultV33 {
        type Catalog = operations::Any;
        const KEY: &str = "RESULT_V_3_3";
        #[inline]
        fn into_context(self) -> rt::Context {
            rt::context([self.title.into(), self.count.into(), self.decided_on.into()])
        }
    }

    /// `SERVER_UNEXPECTED`, with the action `RETRY`: `That did not work.`
    pub struct ServerUnexpected;
    impl rt::CatalogError for ServerUnexpected {
        type Catalog = operations::Any;
        const KEY: &str = "SERVER_UNEXPECTED";
    }
}

/// A type for each error set, as in `Raised<sets::Name>`.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub mod sets {
    use ::faultbook::__private as rt;
    use super::{errors, operations};

    /// The error set `empty`.
    pub enum Empty {}
    impl rt::ErrorSet for Empty {
        type Catalog = operations::Any;
    }
    impl<Outer_> rt::Within<Outer_> for Empty
    where
    {}
    trait InEmpty_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InEmpty_> rt::Declares<E_> for Empty {}

    /// The error set `outer`.
    pub enum Outer {}
    impl rt::ErrorSet for Outer {
        type Catalog = operations::Any;
    }
    impl<Outer_> rt::Within<Outer_> for Outer
    where
        Outer_: rt::Declares<errors::ApiResult>,
    {}
    trait InOuter_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InOuter_> rt::Declares<E_> for Outer {}
    impl InOuter_ for errors::ApiResult {}

    /// The error set `self`.
    pub enum Self_ {}
    impl rt::ErrorSet for Self_ {
        type Catalog = operations::Any;
    }
    impl<Outer_> rt::Within<Outer_> for Self_
    where
        Outer_: rt::Declares<errors::ApiResult>,
        Outer_: rt::Declares<errors::ErrorDescriptor>,
    {}
    trait InSelf__ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InSelf__> rt::Declares<E_> for Self_ {}
    impl InSelf__ for errors::ApiResult {}
    impl InSelf__ for errors::ErrorDescriptor {}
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
    impl rt::Boundary for Any {
        type InvalidRequest = errors::ApiError;
        type Unexpected = errors::ServerUnexpected;
    }

    /// The operation `e`: `POST /e/{id}:cancel`.
    pub enum E {}
    impl rt::Listed for E {
        type Catalog = Any;
        type Path = rt::Unroutable;
        const ENTRY: rt::OperationEntry = rt::OperationEntry {
            id: "e",
            method: "POST",
            path: "/e/{id}:cancel",
            codes: &["API_ERROR", "RESULT_V_3_3", "SERVER_UNEXPECTED"],
        };
    }
    trait InE_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InE_> rt::Declares<E_> for E {}
    impl InE_ for errors::ApiError {}
    impl InE_ for errors::ResultV33 {}
    impl InE_ for errors::ServerUnexpected {}

    /// The operation `result`: `GET /it's/{type}`.
    pub enum Result {}
    impl rt::Listed for Result {
        type Catalog = Any;
        type Path = rt::Routable;
        const ENTRY: rt::OperationEntry = rt::OperationEntry {
            id: "result",
            method: "GET",
            path: "/it\'s/{type}",
            codes: &["API_ERROR", "API_RESULT", "ERROR_DESCRIPTOR", "SERVER_UNEXPECTED"],
        };
    }
    trait InResult_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InResult_> rt::Declares<E_> for Result {}
    impl InResult_ for errors::ApiError {}
    impl InResult_ for errors::ApiResult {}
    impl InResult_ for errors::ErrorDescriptor {}
    impl InResult_ for errors::ServerUnexpected {}

    /// The operation `v1/str.get-all`: `DELETE /v1`.
    pub enum V1StrGetAll {}
    impl rt::Listed for V1StrGetAll {
        type Catalog = Any;
        type Path = rt::Routable;
        const ENTRY: rt::OperationEntry = rt::OperationEntry {
            id: "v1/str.get-all",
            method: "DELETE",
            path: "/v1",
            codes: &["API_ERROR", "SERVER_UNEXPECTED"],
        };
    }
    trait InV1StrGetAll_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InV1StrGetAll_> rt::Declares<E_> for V1StrGetAll {}
    impl InV1StrGetAll_ for errors::ApiError {}
    impl InV1StrGetAll_ for errors::ServerUnexpected {}
}
