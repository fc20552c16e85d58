//! Which places may hold the same object, in whatever order the code runs.

use faultbook_model::Span;
use foldhash::{HashMap, HashSet};
use oxc_semantic::SymbolId;

use super::{Change, How};

/// No catalog lies deeper in a constant. The limit ends the trace of a recursive function.
pub const MAX_KEYS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Function {
    Named(SymbolId),
    /// Known by where it starts.
    Inline(u32),
}

/// Something that holds a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Variable(SymbolId),
    Argument(Function, usize),
    Result(Function),
}

/// What is `depth` keys deep in `holder`, inside `wrappers` new objects or lists.
///
/// `[a.b]` has one of each, so writing to it leaves `a` alone, and writing to its element does not.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Alias<'a> {
    pub holder: Holder,
    pub depth: usize,
    /// The last of the keys, if it is known.
    pub key: Option<&'a str>,
    pub wrappers: usize,
}

impl<'a> Alias<'a> {
    pub fn of(holder: Holder) -> Self {
        Self { holder, depth: 0, key: None, wrappers: 0 }
    }

    pub fn member(self, key: Option<&'a str>) -> Self {
        match self.wrappers {
            0 => Self { depth: self.depth + 1, key, ..self },
            _ => Self { wrappers: self.wrappers - 1, ..self },
        }
    }

    pub fn element(self) -> Self {
        self.member(None)
    }

    pub fn wrapped(self) -> Self {
        Self { wrappers: self.wrappers + 1, ..self }
    }

    /// A new object or list with the same members.
    pub fn copied(self) -> Self {
        self.element().wrapped()
    }
}

pub(super) struct Site<'a> {
    pub target: Alias<'a>,
    pub span: Span,
    pub how: How,
}

/// An argument, with the function in which the call stands and the one that it calls, if known.
pub(super) struct Handover<'a> {
    pub caller: Option<Function>,
    pub callee: Option<Function>,
    pub site: Site<'a>,
}

#[derive(Default)]
pub(super) struct Flow<'a> {
    sources: HashMap<Holder, Vec<Alias<'a>>>,
    pub writes: Vec<Site<'a>>,
    pub handovers: Vec<Handover<'a>>,
    /// The functions that the file defines.
    pub defined: HashSet<Function>,
    /// What each function, or the file's top level, calls or has called.
    pub calls: HashMap<Option<Function>, Vec<Function>>,
}

impl<'a> Flow<'a> {
    pub fn put(&mut self, holder: Holder, values: impl IntoIterator<Item = Alias<'a>>) {
        values.into_iter().for_each(|value| self.sources.entry(holder).or_default().push(value));
    }

    /// Each variable that a write or a handover reaches.
    pub fn trace(&self) -> Vec<(SymbolId, Change)> {
        let running = self.run_on_load();
        let escapes = self.handovers.iter().filter(|it| {
            running.contains(&it.caller) && !it.callee.is_some_and(|f| self.defined.contains(&f))
        });
        let (mut reached, mut seen) = (Vec::new(), HashSet::default());
        for &Site { target, span, how } in self.writes.iter().chain(escapes.map(|it| &it.site)) {
            let mut pending = vec![target];
            while let Some(alias @ Alias { holder, depth, key, wrappers }) = pending.pop() {
                // A function that is given the wrapper can reach into it.
                if depth > MAX_KEYS || (wrappers > 0 && how != How::Passed) {
                    continue;
                }
                if let Holder::Variable(variable) = holder {
                    let key = key.map(str::to_owned);
                    reached.push((variable, Change { span, how, depth, key }));
                }
                // Tracing each alias once keeps the time linear, and one finding is enough.
                if how != How::Replaced && seen.insert((alias, how)) {
                    let sources = self.sources.get(&holder).into_iter().flatten();
                    pending.extend(sources.map(|&it| (0..depth).fold(it, |it, _| it.member(key))));
                }
            }
        }
        reached
    }

    fn run_on_load(&self) -> HashSet<Option<Function>> {
        let (mut running, mut pending) = (HashSet::default(), vec![None]);
        while let Some(caller) = pending.pop() {
            if running.insert(caller) {
                pending.extend(self.calls.get(&caller).into_iter().flatten().copied().map(Some));
            }
        }
        running
    }
}
