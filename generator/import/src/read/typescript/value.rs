//! What a constant is known to hold.

use std::{cell::OnceCell, rc::Rc, sync::Arc};

use faultbook_model::{FileId, Finding, Span};
use foldhash::HashMap;

use super::expression::Function;
use crate::{Text, read::unreadable};

/// The error says why something is known only at run time, if at all.
pub(super) type Known<T> = Result<T, Rc<Finding>>;

pub(super) fn fault(
    span: Span,
    problem: impl Into<String>,
    help: impl Into<String>,
) -> Rc<Finding> {
    unreadable(span, problem, help).into()
}

/// Cheap to clone, since one constant may serve every descriptor.
#[derive(Clone)]
pub(super) struct Value {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone)]
pub(super) enum Kind {
    Text(Arc<str>),
    List(Rc<[Value]>),
    Object(Rc<Object>),
    Function(Arc<Function>),
    /// What `import * as` gives.
    Namespace(FileId),
    Null,
    Undefined,
    /// Known only at run time. That is a fault only if a descriptor turns out to need it.
    Unknown(Rc<Finding>),
}

impl Value {
    pub fn unknown(why: impl Into<Rc<Finding>>) -> Self {
        let why = why.into();
        Self { span: why.span, kind: Kind::Unknown(why) }
    }

    pub fn shape(&self) -> &'static str {
        match self.kind {
            Kind::Text(_) => "text",
            Kind::List(_) => "a list",
            Kind::Object(_) => "an object",
            Kind::Function(_) => "a function",
            Kind::Namespace(_) => "a whole module",
            Kind::Null | Kind::Undefined => "nothing",
            Kind::Unknown(_) => "not known",
        }
    }
}

#[derive(Default)]
pub(super) struct Object {
    /// In the order written, with those that a later member overrides.
    pub members: Vec<(Text, Value)>,
    /// Why the object may have more members than are known.
    pub gaps: Vec<Rc<Finding>>,
    last_with_key: OnceCell<HashMap<String, usize>>,
}

impl Object {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.positions().get(key).map(|&position| &self.members[position].1)
    }

    /// The members that nothing overrides.
    pub fn current(&self) -> impl Iterator<Item = &(Text, Value)> {
        let is_last =
            |(at, (key, _)): &(usize, &(Text, Value))| self.positions()[key.as_str()] == *at;
        self.members.iter().enumerate().filter(is_last).map(|(_, member)| member)
    }

    fn positions(&self) -> &HashMap<String, usize> {
        self.last_with_key.get_or_init(|| {
            self.members.iter().enumerate().map(|(at, (key, _))| (key.to_string(), at)).collect()
        })
    }
}
