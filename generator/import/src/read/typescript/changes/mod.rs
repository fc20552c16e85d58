//! Finds where a file changes its constants, under whatever name it reaches them.
//!
//! One pass notes what each variable may hold and which objects are written to. Each write is then
//! traced back to the constants. In `for (const entry of Object.values(ALL)) entry.action = "RETRY"`,
//! `entry` holds what is one key deep in `ALL`, so the write changes `ALL` at depth 1.

mod calls;
mod finder;
mod flow;

use faultbook_model::Span;
use foldhash::HashMap;
use oxc_ast::ast::Program;
use oxc_ast_visit::Visit;
use oxc_semantic::SemanticBuilder;

use self::finder::Finder;
pub(super) use self::flow::MAX_KEYS;
use super::expression::Lowering;

/// One place at which something in a constant changes, or may.
pub(super) struct Change {
    pub span: Span,
    pub how: How,
    /// How many keys deep in the constant the object is.
    pub depth: usize,
    /// The last of those keys, unless it is known only at run time.
    pub key: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum How {
    /// The name itself is given another value.
    Replaced,
    /// As in `a.b = c`, `delete a.b` and `a.push(b)`.
    Written,
    /// It is the first argument of `Object.assign`.
    Merged,
    /// While the file loads, it is given to a function that is written elsewhere.
    Passed,
}

/// The changes to each top-level name. Writes inside functions count, since those may be called.
pub(super) fn find(program: &Program<'_>, lower: Lowering) -> HashMap<String, Vec<Change>> {
    let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
    let mut finder = Finder::new(&scoping, lower);
    finder.visit_program(program);

    let mut changes = HashMap::<_, Vec<_>>::default();
    for (variable, change) in finder.flow.trace() {
        if scoping.symbol_scope_id(variable) == scoping.root_scope_id() {
            changes.entry(scoping.symbol_name(variable).to_owned()).or_default().push(change);
        }
    }
    changes
}
