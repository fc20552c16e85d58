//! The sorts of change that `diff` reports and `accepted` names.

use std::fmt;

macro_rules! change_kinds {
    ($($kind:ident $id:literal $meaning:literal,)*) => {
        /// The sorts of change. Their ids are permanent: programs read them.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ChangeKind {
            $(#[doc = $meaning] $kind,)*
        }

        impl ChangeKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The name in reports, such as `code-added`.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$kind => $id,)*
                }
            }
        }
    };
}

change_kinds! {
    CodeAdded "code-added" "A code is new.",
    CodeRemoved "code-removed" "A code is gone.",
    CodeRenamed "code-renamed" "A code has another name, and is the same on the wire.",
    CodeUnretired "code-unretired" "A code is no longer under `retired`.",
    SourceChanged "source-changed" "A code has another source.",
    WireCodeChanged "wire-code-changed" "A code is spelled in another way on the wire.",
    StatusChanged "status-changed" "A code has another status.",
    ActionChanged "action-changed" "A code has another action.",
    ContextChanged "context-changed" "An argument is added, removed or retyped.",
    SurfacesChanged "surfaces-changed" "A code joins or leaves a surface.",
    PredicateAdded "predicate-added" "A code comes under `handles`.",
    PredicateRemoved "predicate-removed" "A code is no longer under `handles`.",
    OperationCodeAdded "operation-code-added" "More operations can send a code.",
    OperationCodeRemoved "operation-code-removed" "Fewer operations can send a code.",
    MessageChanged "message-changed" "A message or its key is different.",
    OperationAdded "operation-added" "An operation is new, or new to a surface.",
    OperationRemoved "operation-removed" "An operation is gone, or gone from a surface.",
    RouteChanged "route-changed" "An operation has another method or path.",
    TypesChanged "types-changed" "An operation has another request or success type.",
    WireChanged "wire-changed" "The bodies have another form.",
    BoundaryChanged "boundary-changed" "`boundary` names other codes.",
    SurfaceAdded "surface-added" "A client surface is new.",
    SurfaceRemoved "surface-removed" "A client surface is gone.",
    ActionAdded "action-added" "An action is new.",
    ActionRemoved "action-removed" "An action is gone.",
    ActionRequired "action-required" "Clients must now say who handles an action.",
    ActionOptional "action-optional" "Clients no longer have to.",
    LocaleAdded "locale-added" "A locale is new.",
    LocaleRemoved "locale-removed" "A locale is gone.",
    DefaultLocaleChanged "default-locale-changed" "Another locale is the default.",
    PackageRenamed "package-renamed" "Client code must import another name.",
    TargetChanged "target-changed" "A target is new, gone, moved or has other options.",
    DescriptionChanged "description-changed" "Only what people read is different.",
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.id())
    }
}
