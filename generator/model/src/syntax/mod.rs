//! The catalog format as it is written, before any rule has been applied.
//!
//! The comments on records and fields are also what an editor shows on hover.

mod decode;
mod descriptor_fields;
mod list;
#[cfg(feature = "schema")]
pub(crate) mod schema;
mod table;
mod targets;
mod template;
mod values;
mod wire;

use decode::record;
pub(crate) use decode::{Decode, missing_key, suggest_or_list};
pub(crate) use list::List;
use semver::Version;
pub(crate) use table::Table;
use targets::Targets;
pub(crate) use values::{OrShort, ShortForm, WrittenKind};

pub(crate) use wire::{ContextKeys, Status, StatusPattern, WireCode, WireSection};

use crate::{ChangeKind, Level, Route, Spanned};

pub(crate) type Text = Spanned<String>;

record! {
    /// Every way that an API can fail.
    #[cfg_attr(feature = "schema", schemars(
        title = "Faultbook catalog",
        extend("anyOf" = [{ "required": ["sources", "errors"] }, { "required": ["include"] }]),
    ))]
    CatalogFile as "a catalog" {
        /// Where an editor finds this schema, for catalogs written in JSON.
        _schema "$schema": String,
        /// The version of the catalog format.
        #[cfg_attr(feature = "schema", schemars(with = "u8", extend("const" = 1)))]
        _format "format" required: String,
        /// The API's name.
        name "name" required: String,
        /// The contract's semantic version, such as 1.0.0.
        version "version" required: Spanned<Version>,
        /// Files that add errors, sets, operations, sources, context keys and texts. No globs.
        include "include": List,
        /// The server's domains, each with what it owns.
        sources "sources": Table<String>,
        /// The bodies that the API sends: `envelope` (the default), `problem`, or templates of its own.
        wire "wire": Spanned<WireSection>,
        /// Where errors are shown. Default: MOBILE_APP, ADMIN_WEB and SHARED_API.
        surfaces "surfaces": Table<OrShort<WrittenSurface>>,
        /// What a client does about an error. Default: RETRY, FIX_REQUEST, LOGIN_REQUIRED and CONTACT_SUPPORT.
        actions "actions": Table<OrShort<WrittenAction>>,
        /// What a context key holds. One that is not listed holds a string or a number.
        context_keys "contextKeys": Table<WrittenKind>,
        /// Descriptors by code.
        errors "errors": Table<WrittenError>,
        /// Named lists of codes or other sets.
        sets "errorSets": Table<List>,
        /// Operations by their OpenAPI id.
        operations "operations": Table<WrittenOperation>,
        /// The codes that every operation can send.
        boundary "boundary": WrittenBoundary,
        /// The locale whose text stands in for a missing translation. Needed with two or more locales.
        default_locale "defaultLocale": Text,
        /// Language tag to a YAML or JSON file of ICU messages, flat or nested.
        locales "locales": Table<Text>,
        /// Codes that may never be used again.
        retired "retired": List,
        /// Rule id to its level.
        rules "rules": Table<OrShort<WrittenRule>>,
        /// The outputs to write.
        targets "targets": Targets,
        /// Hand-written things that `check` compares with the catalog.
        verify "verify": WrittenVerify,
        /// The releases still installed: surface, then app version to git revision.
        shipped "shipped": Table<Table<Text>>,
        /// Breaking changes that `diff` shows, and lets pass.
        accepted "accepted": Vec<WrittenAcceptance>,
    }
}

record! {
    /// A part of the catalog that includes this file. Several catalogs may share it.
    #[cfg_attr(feature = "schema", schemars(title = "Faultbook included file"))]
    IncludedFile as "an included file" {
        /// Where an editor finds this schema, for files written in JSON.
        _schema "$schema": String,
        /// Further files to include, relative to this one.
        include "include": List,
        /// The server's domains, each with what it owns.
        sources "sources": Table<String>,
        /// What a context key holds. One that is not listed holds a string or a number.
        context_keys "contextKeys": Table<WrittenKind>,
        /// Language tag to a file of messages, which adds to the catalog's own in that language.
        locales "locales": Table<Text>,
        /// Descriptors by code.
        errors "errors": Table<WrittenError>,
        /// Named lists of codes or other sets.
        sets "errorSets": Table<List>,
        /// Operations by their OpenAPI id.
        operations "operations": Table<WrittenOperation>,
    }
}

record! {
    /// One way to fail.
    WrittenError as "a descriptor", unknown keys: descriptor_fields::seventh_field {
        /// The code again. It must equal the descriptor's key.
        code "code": Text,
        /// The server domain that owns the failure. The code starts with it.
        source "source" required: Text,
        /// The surfaces that can receive it. An empty list means server to server.
        surfaces "surfaces" required: List,
        /// What a client does about it by default.
        action "action" required: Text,
        /// The key of its message in the locale files.
        message_key "messageKey" required: Text => decode::text_or_empty,
        /// The public values that its message shows. Nothing else is sent. `name?` is optional.
        context "messageArgContextKeys": ContextKeys,
        /// Its code on the wire, if that is not its name: a string, an integer, or null for none. Not on the envelope.
        wire_code "wireCode": Spanned<WireCode> => decode::decode_under,
        /// Its HTTP status. Not on the envelope.
        status "status": Spanned<Status>,
    }
}

record! {
    /// One route and what it can send.
    WrittenOperation as "an operation" {
        /// The method and path, as in `PUT /reviews/{reviewId}`.
        route "route" required: Spanned<Route>,
        /// The surfaces that call it. An empty list means server to server.
        surfaces "surfaces" required: List,
        /// The codes and sets that it can send, besides the boundary's.
        errors "errors": List,
        /// The codes for which clients have their own recovery, with that recovery in words.
        handles "handles": Table<String>,
    }
}

record! {
    /// The codes that the framework raises by itself.
    WrittenBoundary as "`boundary`" {
        /// For a request that fails to parse.
        invalid_request "invalidRequest" required: Text,
        /// For a panic or an error that nobody planned for.
        unexpected "unexpected" required: Text,
    }
}

record! {
    /// A client, or a shared surface.
    WrittenSurface as "a surface" {
        /// What it is.
        description "description": String,
        /// Whether it is no client, and its errors reach every client. Default: only for SHARED_API.
        shared "shared": bool,
        /// The message for an error that the client cannot put into words. Default: api.error.fallback.
        fallback_message_key "fallbackMessageKey": Text,
    }
}

record! {
    /// What a client does about an error.
    WrittenAction as "an action" {
        /// Its default handling, in words.
        description "description": String,
        /// Whether each client must say who handles it. Default: only for LOGIN_REQUIRED.
        required "required": bool,
        /// The statuses that give an unknown code this action where the body names none, as in `[408, 5xx]` or `[default]`.
        statuses "statuses": Vec<Spanned<StatusPattern>>,
    }
}

record! {
    /// A rule's level and its exceptions.
    WrittenRule as "a rule's setting" {
        /// How much its findings weigh.
        level "level": Level,
        /// The codes that it does not apply to.
        allow "allow": List,
        /// More for it to refuse: sources for `source-too-specific`, fields for `message-branch`.
        deny "deny": List,
    }
}

record! {
    /// A breaking change that the team has chosen to make. `faultbook diff` prints the entry.
    WrittenAcceptance as "an accepted change" {
        /// The kind of change, as `diff` names it.
        kind "kind" required: ChangeKind,
        /// The code that it is about.
        code "code": String,
        /// The operation that it is about.
        operation "operation": String,
        /// The action, locale, surface or target that it is about.
        name "name": String,
        /// The catalog's version that makes the change.
        version "version" required: Spanned<Version>,
        /// Why that is fine.
        reason "reason" required: String,
    }
}

record! {
    /// Hand-written things to compare with the catalog.
    WrittenVerify as "`verify`" {
        /// OpenAPI documents.
        openapi "openapi": List,
        /// Folders of server code.
        server "server": List,
        /// Surface to folders of client code.
        clients "clients": Table<List>,
        /// The clients' API boundaries: the files in which codes may be touched.
        facades "facades": List,
    }
}
