
/// The API's name.
#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, unused_imports, clippy::all, clippy::nursery, clippy::pedantic)]
pub const NAME: &str = "Reviews";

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
            code: "AUTH_TOKEN_EXPIRED",
            source: "AUTH",
            surfaces: &["SHARED_API"],
            action: "LOGIN_REQUIRED",
            message_key: "auth.token_expired",
            context: &[],
        },
        ErrorDescriptor {
            code: "MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED",
            source: "MEMBER",
            surfaces: &["MOBILE_APP"],
            action: "CONTACT_SUPPORT",
            message_key: "member.review_limit",
            context: &[ContextKey { name: "limit", kind: ContextKind::Number, is_optional: false }],
        },
        ErrorDescriptor {
            code: "MEMBER_REVIEW_ALREADY_DECIDED",
            source: "MEMBER",
            surfaces: &["ADMIN_WEB"],
            action: "FIX_REQUEST",
            message_key: "member.review_decided",
            context: &[ContextKey { name: "decidedOn", kind: ContextKind::String, is_optional: false }],
        },
        ErrorDescriptor {
            code: "REQUEST_PARAM_INVALID",
            source: "REQUEST_PARAM",
            surfaces: &["SHARED_API"],
            action: "FIX_REQUEST",
            message_key: "request.invalid",
            context: &[],
        },
        ErrorDescriptor {
            code: "SERVER_UNEXPECTED",
            source: "SERVER",
            surfaces: &["SHARED_API"],
            action: "RETRY",
            message_key: "server.unexpected",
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
    /// `Sessions and their tokens.`
    pub const AUTH: &str = "AUTH";
    /// `Members and the reviews of their identity.`
    pub const MEMBER: &str = "MEMBER";
    /// `The shape of any request.`
    pub const REQUEST_PARAM: &str = "REQUEST_PARAM";
    /// `The server itself.`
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

    /// `AUTH_TOKEN_EXPIRED`, with the action `LOGIN_REQUIRED`.
    pub struct AuthTokenExpired;
    impl rt::CatalogError for AuthTokenExpired {
        type Catalog = operations::Any;
        const KEY: &str = "AUTH_TOKEN_EXPIRED";
    }

    /// `MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED`, with the action `CONTACT_SUPPORT`.
    pub struct MemberAuthReviewLimitExceeded {
        /// Sent as `limit`.
        pub limit: rt::Number,
    }
    impl rt::CatalogError for MemberAuthReviewLimitExceeded {
        type Catalog = operations::Any;
        const KEY: &str = "MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED";
        #[inline]
        fn into_context(self) -> rt::Context {
            rt::context([self.limit.into()])
        }
    }

    /// `MEMBER_REVIEW_ALREADY_DECIDED`, with the action `FIX_REQUEST`.
    pub struct MemberReviewAlreadyDecided {
        /// Sent as `decidedOn`.
        pub decided_on: ::std::string::String,
    }
    impl rt::CatalogError for MemberReviewAlreadyDecided {
        type Catalog = operations::Any;
        const KEY: &str = "MEMBER_REVIEW_ALREADY_DECIDED";
        #[inline]
        fn into_context(self) -> rt::Context {
            rt::context([self.decided_on.into()])
        }
    }

    /// `REQUEST_PARAM_INVALID`, with the action `FIX_REQUEST`.
    pub struct RequestParamInvalid;
    impl rt::CatalogError for RequestParamInvalid {
        type Catalog = operations::Any;
        const KEY: &str = "REQUEST_PARAM_INVALID";
    }

    /// `SERVER_UNEXPECTED`, with the action `RETRY`.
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

    /// The error set `authenticated`.
    pub enum Authenticated {}
    impl rt::ErrorSet for Authenticated {
        type Catalog = operations::Any;
    }
    impl<Outer_> rt::Within<Outer_> for Authenticated
    where
        Outer_: rt::Declares<errors::AuthTokenExpired>,
    {}
    trait InAuthenticated_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InAuthenticated_> rt::Declares<E_> for Authenticated {}
    impl InAuthenticated_ for errors::AuthTokenExpired {}

    /// The error set `deciding`.
    pub enum Deciding {}
    impl rt::ErrorSet for Deciding {
        type Catalog = operations::Any;
    }
    impl<Outer_> rt::Within<Outer_> for Deciding
    where
        Outer_: rt::Declares<errors::AuthTokenExpired>,
        Outer_: rt::Declares<errors::MemberReviewAlreadyDecided>,
    {}
    trait InDeciding_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InDeciding_> rt::Declares<E_> for Deciding {}
    impl InDeciding_ for errors::AuthTokenExpired {}
    impl InDeciding_ for errors::MemberReviewAlreadyDecided {}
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
        type InvalidRequest = errors::RequestParamInvalid;
        type Unexpected = errors::ServerUnexpected;
    }

    /// The operation `decideAuthReview`: `PUT /admin/auth-reviews/{reviewId}`.
    pub enum DecideAuthReview {}
    impl rt::Listed for DecideAuthReview {
        type Catalog = Any;
        type Path = rt::Routable;
        const ENTRY: rt::OperationEntry = rt::OperationEntry {
            id: "decideAuthReview",
            method: "PUT",
            path: "/admin/auth-reviews/{reviewId}",
            codes: &["AUTH_TOKEN_EXPIRED", "MEMBER_REVIEW_ALREADY_DECIDED", "REQUEST_PARAM_INVALID", "SERVER_UNEXPECTED"],
        };
    }
    trait InDecideAuthReview_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InDecideAuthReview_> rt::Declares<E_> for DecideAuthReview {}
    impl InDecideAuthReview_ for errors::AuthTokenExpired {}
    impl InDecideAuthReview_ for errors::MemberReviewAlreadyDecided {}
    impl InDecideAuthReview_ for errors::RequestParamInvalid {}
    impl InDecideAuthReview_ for errors::ServerUnexpected {}

    /// The operation `listReviewKinds`: `GET /auth-review-kinds`.
    pub enum ListReviewKinds {}
    impl rt::Listed for ListReviewKinds {
        type Catalog = Any;
        type Path = rt::Routable;
        const ENTRY: rt::OperationEntry = rt::OperationEntry {
            id: "listReviewKinds",
            method: "GET",
            path: "/auth-review-kinds",
            codes: &["REQUEST_PARAM_INVALID", "SERVER_UNEXPECTED"],
        };
    }
    trait InListReviewKinds_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InListReviewKinds_> rt::Declares<E_> for ListReviewKinds {}
    impl InListReviewKinds_ for errors::RequestParamInvalid {}
    impl InListReviewKinds_ for errors::ServerUnexpected {}

    /// The operation `requestAuthReview`: `POST /members/me/auth-reviews`.
    pub enum RequestAuthReview {}
    impl rt::Listed for RequestAuthReview {
        type Catalog = Any;
        type Path = rt::Routable;
        const ENTRY: rt::OperationEntry = rt::OperationEntry {
            id: "requestAuthReview",
            method: "POST",
            path: "/members/me/auth-reviews",
            codes: &["AUTH_TOKEN_EXPIRED", "MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED", "REQUEST_PARAM_INVALID", "SERVER_UNEXPECTED"],
        };
    }
    trait InRequestAuthReview_ {}
    #[diagnostic::do_not_recommend]
    impl<E_: InRequestAuthReview_> rt::Declares<E_> for RequestAuthReview {}
    impl InRequestAuthReview_ for errors::AuthTokenExpired {}
    impl InRequestAuthReview_ for errors::MemberAuthReviewLimitExceeded {}
    impl InRequestAuthReview_ for errors::RequestParamInvalid {}
    impl InRequestAuthReview_ for errors::ServerUnexpected {}
}
