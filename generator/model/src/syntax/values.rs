//! Values that are one of a few words, or that have a short and a long form.

use super::{
    RuleOptions, SurfaceOptions,
    decode::{Decode, choice},
};
use crate::{
    ContextKind, Level, OpenApiVersion, Report,
    yaml::{Node, Value},
};

pub(super) const LEVELS: [(&str, Level); 3] =
    [("off", Level::Off), ("warn", Level::Warn), ("error", Level::Error)];

pub(super) const CONTEXT_KINDS: [(&str, ContextKind); 2] =
    [("string", ContextKind::String), ("number", ContextKind::Number)];

pub(super) const OPENAPI_VERSIONS: [(&str, OpenApiVersion); 2] =
    [("3.1", OpenApiVersion::V3_1), ("3.0", OpenApiVersion::V3_0)];

impl Decode for Level {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        choice(node, &LEVELS, report)
    }
}

impl Decode for ContextKind {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        choice(node, &CONTEXT_KINDS, report)
    }
}

impl Decode for OpenApiVersion {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        choice(node, &OPENAPI_VERSIONS, report)
    }
}

/// A record that may be written as its main field alone, or as nothing.
pub(crate) struct OrShort<T>(pub T);

/// A record with a main field.
pub(crate) trait ShortForm: Default {
    type Main: Decode;

    fn from_main(main: Self::Main) -> Self;
}

impl<T: Decode + ShortForm> Decode for OrShort<T> {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        match node.value {
            _ if node.is_null() => Some(T::default()),
            Value::Mapping(_) => T::decode(node, report),
            _ => T::Main::decode(node, report).map(T::from_main),
        }
        .map(Self)
    }
}

impl ShortForm for RuleOptions {
    type Main = Level;

    fn from_main(level: Level) -> Self {
        Self { level: Some(level), ..Self::default() }
    }
}

impl ShortForm for SurfaceOptions {
    type Main = String;

    fn from_main(description: String) -> Self {
        Self { description: Some(description), ..Self::default() }
    }
}
