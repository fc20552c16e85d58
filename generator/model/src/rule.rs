//! The table of rules. Ids are permanent: catalogs and source comments name them.

use std::fmt;

/// How much a finding weighs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Not reported.
    Off,
    /// Reported; fails a run only with `--deny-warnings`.
    Warn,
    /// Fails the run.
    Error,
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Off => "off",
            Self::Warn => "warn",
            Self::Error => "error",
        })
    }
}

/// One row of the table.
#[derive(Debug)]
#[non_exhaustive]
pub struct RuleInfo {
    /// The name that users write.
    pub id: &'static str,
    /// Its level unless the catalog sets another.
    pub level: Level,
    /// Whether outputs would be invalid without it, so that it cannot be lowered.
    pub fixed: bool,
    /// What it finds.
    pub finds: &'static str,
    /// Why that matters.
    pub reason: &'static str,
    /// Something that breaks the rule.
    pub wrong: &'static str,
    /// The same, fixed.
    pub right: &'static str,
}

macro_rules! rules {
    ($(
        $rule:ident $id:literal $level:ident $(fixed: $fixed:literal)? {
            finds: $finds:literal, reason: $reason:literal, wrong: $wrong:literal, right: $right:literal,
        }
    )*) => {
        /// Something that Faultbook checks.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $(#[doc = $finds] $rule,)*
        }

        impl Rule {
            /// Every rule, in the table's order.
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            /// The rule's row.
            pub fn info(self) -> &'static RuleInfo {
                match self {
                    $(Self::$rule => &const { RuleInfo {
                        id: $id,
                        level: Level::$level,
                        fixed: false $(|| $fixed)?,
                        finds: $finds,
                        reason: $reason,
                        wrong: $wrong,
                        right: $right,
                    } },)*
                }
            }
        }
    };
}

impl Rule {
    /// The rule that users call `id`.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.info().id == id)
    }

    /// Every id, in the table's order.
    pub fn ids() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|rule| rule.info().id)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.info().id)
    }
}

rules! {
    Syntax "syntax" Error fixed: true {
        finds: "A file that is not valid YAML or JSON, or a text that YAML would cut short.",
        reason: "Reading on would mean guessing what the file says.",
        wrong: "order.failed: Order #{id} failed",
        right: "order.failed: \"Order #{id} failed\"",
    }
    FileUnreadable "file-unreadable" Error fixed: true {
        finds: "A file that the catalog names and that is missing, too large or not UTF-8.",
        reason: "Its errors or texts would be missing from the contract.",
        wrong: "include: [entries/*.yaml]",
        right: "include: [entries/auth.yaml, entries/order.yaml]",
    }
    LimitExceeded "limit-exceeded" Error fixed: true {
        finds: "More errors, nesting or alias copies than the stated limits allow.",
        reason: "Past the limits, a run could take more time or memory than a machine has.",
        wrong: "errors: ...  # 80,000 codes of four APIs",
        right: "errors: ...  # one catalog for each API",
    }
    KeyUnknown "key-unknown" Error fixed: true {
        finds: "A key that the catalog format does not have.",
        reason: "A misspelt key that was ignored would silently change the contract.",
        wrong: "retierd: [AUTH_LOCKED]",
        right: "retired: [AUTH_LOCKED]",
    }
    KeyMissing "key-missing" Error fixed: true {
        finds: "A required key that is not there.",
        reason: "No default would be right for every API.",
        wrong: "placeOrder: { surfaces: [MOBILE_APP] }",
        right: "placeOrder: { route: POST /orders, surfaces: [MOBILE_APP] }",
    }
    ValueType "value-type" Error fixed: true {
        finds: "Text, a list or a mapping where another of the three belongs.",
        reason: "What was meant cannot be told for certain.",
        wrong: "surfaces: MOBILE_APP",
        right: "surfaces: [MOBILE_APP]",
    }
    ValueInvalid "value-invalid" Error fixed: true {
        finds: "A version, route, file name or choice that its key does not take.",
        reason: "The value would reach outputs that no tool could read.",
        wrong: "route: GET /orders/:id",
        right: "route: GET /orders/{id}",
    }
    NameFormat "name-format" Error fixed: true {
        finds: "A source, surface, action, context key, operation, set, locale or package whose name is malformed.",
        reason: "Each name becomes an identifier or a file name in some target.",
        wrong: "locales: { ko_KR: ko.yaml }",
        right: "locales: { ko-KR: ko.yaml }",
    }
    RuleSetting "rule-setting" Error fixed: true {
        finds: "An unknown rule, or one that cannot be lowered, under `rules` or in a `faultbook-allow` comment.",
        reason: "A setting that was ignored would look as if it worked.",
        wrong: "rules: { code-prefx: off }",
        right: "rules: { code-prefix: off }",
    }
    Duplicate "duplicate" Error fixed: true {
        finds: "A key, code or route given twice, in one file or across files.",
        reason: "After a merge, one of the two would win and the other would be lost unnoticed.",
        wrong: "AUTH_TOKEN_EXPIRED: { action: RETRY, ... }\nAUTH_TOKEN_EXPIRED: { action: LOGIN_REQUIRED, ... }",
        right: "AUTH_TOKEN_EXPIRED: { action: LOGIN_REQUIRED, ... }",
    }
    DescriptorField "descriptor-field" Error fixed: true {
        finds: "A field that descriptors do not have. On the envelope, that includes `status` and `wireCode`.",
        reason: "Text belongs in locale files and grouping in the code itself. Another field would become a second truth.",
        wrong: "message: Please sign in again.",
        right: "messageKey: api.error.auth.token_expired",
    }
    CodeFormat "code-format" Error fixed: true {
        finds: "A code that is not upper snake case, or a `code` field that differs from its key.",
        reason: "A code is a wire value, and the name of a type in each target.",
        wrong: "authTokenExpired:",
        right: "AUTH_TOKEN_EXPIRED:",
    }
    CodePrefix "code-prefix" Error {
        finds: "A code that is not its source, an underscore and at least one more segment.",
        reason: "Whoever reads a code in a log can then tell which domain owns it.",
        wrong: "TOKEN_EXPIRED: { source: AUTH, ... }",
        right: "AUTH_TOKEN_EXPIRED: { source: AUTH, ... }",
    }
    CodeRetired "code-retired" Error {
        finds: "A retired code in use.",
        reason: "Installed apps still give the code its old meaning.",
        wrong: "retired: [AUTH_LOCKED]\nerrors: { AUTH_LOCKED: ... }",
        right: "retired: [AUTH_LOCKED]\nerrors: { AUTH_ACCOUNT_LOCKED: ... }",
    }
    CodeRedundant "code-redundant" Warn {
        finds: "Two codes alike in source, action, message key and arguments.",
        reason: "A client can do nothing different with them, so they are one failure under two names.",
        wrong: "AUTH_TOKEN_EXPIRED: { messageKey: auth.sign_in, ... }\nAUTH_TOKEN_TOO_OLD: { messageKey: auth.sign_in, ... }",
        right: "AUTH_TOKEN_EXPIRED: { messageKey: auth.sign_in, ... }",
    }
    SourceTooSpecific "source-too-specific" Error {
        finds: "A source that extends another source, names a surface, or starts with a name under `deny`.",
        reason: "Flows and screens come and go, but a source is on the wire for good. Detail belongs in the code's later segments.",
        wrong: "AUTH_LOGIN_FAILED: { source: AUTH_LOGIN, ... }",
        right: "AUTH_LOGIN_FAILED: { source: AUTH, ... }",
    }
    ReferenceUnknown "reference-unknown" Error fixed: true {
        finds: "An undeclared source, surface, action, code or set; a `handles` code that its operation does not list; sets in a cycle.",
        reason: "Every name must resolve before anything can be generated from it.",
        wrong: "action: LOGIN_REQUIERD",
        right: "action: LOGIN_REQUIRED",
    }
    BoundaryContext "boundary-context" Error fixed: true {
        finds: "A code under `boundary` that has context keys.",
        reason: "The framework raises it, and has no values to send.",
        wrong: "boundary: { unexpected: ORDER_OUT_OF_STOCK, ... }",
        right: "boundary: { unexpected: SERVER_UNEXPECTED, ... }",
    }
    WireTemplate "wire-template" Error fixed: true {
        finds: "A template under `wire` that cannot work: an unknown or misplaced slot, no `$code`, or list elements that look alike.",
        reason: "A server could not write it, or a client could not read it back.",
        wrong: "failure: { message: $mesage }",
        right: "failure: { code: $code, message: $message }",
    }
    WireMismatch "wire-mismatch" Error fixed: true {
        finds: "An error that the wire cannot carry: it looks like a success or like another error, or a context key has no place.",
        reason: "Clients would take the failure for something else.",
        wrong: "A: { wireCode: not_found, status: 404, ... }\nB: { wireCode: not_found, status: 404, ... }",
        right: "A: { wireCode: not_found, status: 404, ... }\nB: { wireCode: not_found, status: 410, ... }",
    }
    ActionStatuses "action-statuses" Error {
        finds: "On a wire without `$action`, a class of statuses that no action lists.",
        reason: "An installed app would not know what to do about a code that is newer than it.",
        wrong: "actions: { REAUTH: Sign in., SHOW: Show it. }",
        right: "actions: { REAUTH: { statuses: [401] }, SHOW: { statuses: [default] } }",
    }
    SurfaceUnreachable "surface-unreachable" Error {
        finds: "An operation that can send a code to a surface that the code does not list.",
        reason: "That client's contract would lack the code, so its users would see only the fallback text.",
        wrong: "MEMBER_BLOCKED: { surfaces: [ADMIN_WEB], ... }\ngetProfile: { surfaces: [MOBILE_APP], errors: [MEMBER_BLOCKED], ... }",
        right: "MEMBER_BLOCKED: { surfaces: [ADMIN_WEB, MOBILE_APP], ... }",
    }
    SurfaceUnused "surface-unused" Warn {
        finds: "A code that lists a surface to which no operation sends it. Skipped when there are no operations.",
        reason: "The client would ship a code and its texts for nothing, and perhaps show admin wording to the public.",
        wrong: "MEMBER_BLOCKED: { surfaces: [ADMIN_WEB, MOBILE_APP], ... }  # sent only to admins",
        right: "MEMBER_BLOCKED: { surfaces: [ADMIN_WEB], ... }",
    }
    NameCollision "name-collision" Error fixed: true {
        finds: "Two names that become one identifier in some target.",
        reason: "A numbered suffix would move to another name when the catalog grows, and change what call sites mean.",
        wrong: "messageArgContextKeys: [userId, user_id]",
        right: "messageArgContextKeys: [userId, ownerId]",
    }
    ContextKeySensitive "context-key-sensitive" Error {
        finds: "A public context key named like a secret, personal data, an internal path or a stack trace.",
        reason: "Context reaches every client, proxy and crash report. Attach such values with `.with_private()`, which reaches only the log.",
        wrong: "messageArgContextKeys: [limit, accessToken]",
        right: "messageArgContextKeys: [limit]",
    }
    ContextKeyUnused "context-key-unused" Warn {
        finds: "On the envelope, a context key that no message shows; or a name under `contextKeys` that no code sends.",
        reason: "Context exists to fill in messages. Anything else is internal detail on the wire.",
        wrong: "messageArgContextKeys: [limit]  # \"Too many requests.\"",
        right: "messageArgContextKeys: [limit]  # \"At most {limit} requests.\"",
    }
    MessageMissing "message-missing" Error fixed: true {
        finds: "An empty `messageKey`, or no text in the default locale for a message key or a fallback key.",
        reason: "A client must always have something to show.",
        wrong: "messageKey: \"\"",
        right: "messageKey: api.error.auth.token_expired",
    }
    TranslationMissing "translation-missing" Warn {
        finds: "No text in a locale other than the default, whose text is used instead.",
        reason: "Those users would read the error in another language.",
        wrong: "# ko.yaml has no api.error.auth.token_expired",
        right: "api.error.auth.token_expired: 다시 로그인해 주세요.",
    }
    TranslationArgument "translation-argument" Warn {
        finds: "A translation that leaves out a value which the original shows, or a placeholder in full-width braces.",
        reason: "Those users would not learn the value, or would read its name in its place.",
        wrong: "order.too_large: 最大｛limit｝個までです。",
        right: "order.too_large: 最大{limit}個までです。",
    }
    PluralFormMissing "plural-form-missing" Warn {
        finds: "A plural without a form that its language needs for whole numbers.",
        reason: "Those numbers take the `other` branch, whose grammar does not fit them.",
        wrong: "\"{n, plural, one {# файл} other {# файла}}\"",
        right: "\"{n, plural, one {# файл} few {# файла} many {# файлов} other {# файла}}\"",
    }
    MessageSyntax "message-syntax" Error fixed: true {
        finds: "Invalid ICU MessageFormat, an apostrophe that swallows an argument, or a plural form in an unknown language.",
        reason: "In ICU an apostrophe before a brace starts literal text, so users would see the placeholder itself.",
        wrong: "\"'{name}' is taken.\"",
        right: "\"''{name}'' is taken.\"",
    }
    MessageForeignPlaceholder "message-foreign-placeholder" Error {
        finds: "Another library's placeholder, reference or plural forms, such as `%s`, `%{name}`, `{{name}}` or `$t(key)`.",
        reason: "Nothing fills in another library's placeholder, so it would reach the screen as it is.",
        wrong: "You can ask %d times.",
        right: "You can ask {limit} times.",
    }
    MessageArgument "message-argument" Error fixed: true {
        finds: "A placeholder, in any locale, that the descriptor does not allow, or a plural over a key that is not declared a number.",
        reason: "The server sends only `messageArgContextKeys`, so the message could never be filled in.",
        wrong: "messageArgContextKeys: [limit]  # \"At most {max}.\"",
        right: "messageArgContextKeys: [limit]  # \"At most {limit}.\"",
    }
    OutputConflict "output-conflict" Error fixed: true {
        finds: "An output that would replace an input, or another catalog's output.",
        reason: "Generating would destroy a file that this catalog does not own.",
        wrong: "openapi: { out: api.yaml, base: api.yaml }",
        right: "openapi: { out: api.generated.yaml, base: api.yaml }",
    }
    FileNotIncluded "file-not-included" Warn {
        finds: "A file of errors, sets or operations, near the catalog's own, that no `include` names. Also in `generate`.",
        reason: "What it declares is missing from every output, though it looks like part of the catalog.",
        wrong: "include: [entries/auth.yaml]  # entries/order.yaml is there too",
        right: "include: [entries/auth.yaml, entries/order.yaml]",
    }
    GeneratedDrift "generated-drift" Error {
        finds: "An output that is missing, edited, out of date or orphaned.",
        reason: "The server and its clients agree only while every output comes from the same catalog.",
        wrong: "$ $EDITOR generated/openapi.json",
        right: "$ $EDITOR catalog/catalog.yaml && faultbook generate",
    }
    OpenApiInvalid "openapi-invalid" Error fixed: true {
        finds: "A document that is not OpenAPI in a known version, or a `$ref` that leads nowhere.",
        reason: "What cannot be read cannot be checked or typed.",
        wrong: "$ref: \"#/components/schemas/Ordre\"",
        right: "$ref: \"#/components/schemas/Order\"",
    }
    OpenApiMerge "openapi-merge" Error fixed: true {
        finds: "A `base` that the errors cannot be merged into: Swagger 2.0, another version than asked for, or another route.",
        reason: "The merged document would describe an API that does not exist.",
        wrong: "openapi: { base: api-3.0.yaml, version: \"3.1\", ... }",
        right: "openapi: { base: api-3.0.yaml, ... }",
    }
    OpenApiDrift "openapi-drift" Error {
        finds: "A hand-written OpenAPI document that disagrees with the catalog, or holds nothing to check.",
        reason: "Client teams build on the document, and would handle errors that the server does not send.",
        wrong: "example: { error_code: AUTH_TOKEN_EXPIRED, error_action: RETRY }",
        right: "example: { error_code: AUTH_TOKEN_EXPIRED, error_action: LOGIN_REQUIRED }",
    }
    SourceUnread "source-unread" Error fixed: true {
        finds: "A key or a path under `verify` that leads to no code to check, or source code that cannot be read or parsed.",
        reason: "A check that passes must have looked.",
        wrong: "verify: { server: [../old/src] }",
        right: "verify: { server: [../server/src] }",
    }
    RawErrorCode "raw-error-code" Error {
        finds: "Feature code that spells a code as a string, or builds or compares `error_code`.",
        reason: "The catalog cannot see such a dependency, so removing the code would break the feature unannounced.",
        wrong: "if (error.error_code === \"ORDER_OUT_OF_STOCK\")",
        right: "if (isOrderOutOfStock(error))",
    }
    GenericErrorHelper "generic-error-helper" Error {
        finds: "An exported `getErrorCode`, `hasApiErrorCode` or `ERROR_CODE`, and their like.",
        reason: "A generic helper lets any feature depend on any code without listing it under `handles`.",
        wrong: "export function hasApiErrorCode(error, code)",
        right: "export { isOrderOutOfStock } from \"@acme/api-contracts/mobile-app\"",
    }
    HandBuiltError "hand-built-error" Error {
        finds: "A failure payload put together outside the boundary, or a use of `__private`.",
        reason: "Nothing holds such a payload to the catalog, and clients reject what is not exact.",
        wrong: "json!({ \"ok\": false, \"error\": { \"error_code\": code } })",
        right: "response_error(AuthTokenExpired)",
    }
    MessageBranch "message-branch" Error {
        finds: "A comparison with a formatted message, a catalog text, or a field under `deny`.",
        reason: "Texts change with every translation, and the branch then stops being taken.",
        wrong: "if (formatErrorMessage(error, en) === \"Please sign in again.\")",
        right: "if (error.error_action === \"LOGIN_REQUIRED\")",
    }
    SurfaceImport "surface-import" Error {
        finds: "A client's code that imports another client's entry point.",
        reason: "The app would ship the other client's codes and texts, and `diff` would judge it by a contract that it does not use.",
        wrong: "import { isMemberBlocked } from \"@acme/api-contracts/admin-web\"  // in the mobile app",
        right: "import { isMemberBlocked } from \"@acme/api-contracts/mobile-app\"",
    }
    DescriptorUnused "descriptor-unused" Warn {
        finds: "A code that the server never raises.",
        reason: "Clients would carry and handle a failure that cannot happen.",
        wrong: "errors: { AUTH_LOCKED: ... }  # AuthLocked is nowhere in the server",
        right: "retired: [AUTH_LOCKED]",
    }
    VersionUnchanged "version-unchanged" Warn {
        finds: "In `diff`, a change that needs a higher `version` than the catalog has.",
        reason: "Two different contracts would be published under one version.",
        wrong: "version: 1.4.0  # with a new code since 1.4.0",
        right: "version: 1.5.0",
    }
    TranslationStale "translation-stale" Warn {
        finds: "In `diff --against`, a translation that stayed as it was while its original changed.",
        reason: "Those users would go on reading what the original no longer says.",
        wrong: "order.closed: We close at 9.  # was 10, as ko.yaml still says",
        right: "order.closed: We close at 9.  # and ko.yaml is changed with it",
    }
    ShippedMoves "shipped-moves" Warn {
        finds: "In `diff --shipped`, a revision that is a branch.",
        reason: "A branch moves on, and the installed app does not. In the end the catalog is compared with itself.",
        wrong: "shipped: { MOBILE_APP: { 2.3.0: main } }",
        right: "shipped: { MOBILE_APP: { 2.3.0: mobile-2.3.0 } }",
    }
    TrafficUnknownCode "traffic-unknown-code" Error {
        finds: "In `traffic`, a code that the catalog lacks or has retired.",
        reason: "Apps have no text for it, and show their fallback.",
        wrong: "{\"code\": \"M009\"}  # no error has it",
        right: "MEMBER_SUSPENDED: { wireCode: M009, ... }",
    }
    TrafficUndeclared "traffic-undeclared" Error {
        finds: "In `traffic`, a code that its operation does not declare.",
        reason: "The operation's types and documents say that it cannot happen there.",
        wrong: "getMember: { errors: [] }  # and it sends MEMBER_NOT_FOUND",
        right: "getMember: { errors: [MEMBER_NOT_FOUND] }",
    }
    TrafficMismatch "traffic-mismatch" Error {
        finds: "In `traffic`, a known code with the wrong status, action or context, or a body that does not fit the wire.",
        reason: "Clients are built from the catalog, and would misread such a response.",
        wrong: "MEMBER_NOT_FOUND: { status: 404, ... }  # sent with 400",
        right: "MEMBER_NOT_FOUND: { status: 400, ... }",
    }
    TrafficUnreadable "traffic-unreadable" Error fixed: true {
        finds: "A line or an entry of a recording that is not a response, or an operation's failure without its body.",
        reason: "A check that passes must have looked.",
        wrong: "{\"url\": \"/members/7\", \"body\": {}}",
        right: "{\"method\": \"GET\", \"url\": \"/members/7\", \"status\": 200, \"body\": {}}",
    }
    NotImported "not-imported" Error fixed: true {
        finds: "A file or an entry that `import` cannot carry over.",
        reason: "A code that went missing unnoticed would break the apps that know it.",
        wrong: "AUTH_LOCKED: describe(\"AUTH\", locked)",
        right: "AUTH_LOCKED: { source: \"AUTH\", action: \"RETRY\", ... }",
    }
}
