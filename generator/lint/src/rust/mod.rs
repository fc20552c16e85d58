//! Walks Rust, leaving out what only tests compile.

mod depth;
mod evaluate;
mod items;
mod macros;
mod patterns;

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    BinOp, Expr, Member, Pat,
    spanned::Spanned,
    visit::{self, Visit},
};

use self::items::is_test_only;
use crate::{
    allow,
    judge::{Judge, Place},
    naming,
    nesting::{self, Unparsed},
    payload::ObjectKind,
    value::{Value, Variables},
};

/// Computing a node's span visits all its tokens, so a place is the node itself.
impl<T: Spanned> Place for &T {
    fn bytes(self) -> Range<usize> {
        self.span().byte_range()
    }
}

/// Tells `judge` what `text` does, and returns the offsets of its `faultbook-allow` comments.
pub fn walk(path: &Path, text: &str, judge: &mut Judge<'_>) -> Result<Vec<usize>, Unparsed> {
    // Each file parsed on this thread is kept for its spans until now.
    proc_macro2::extra::invalidate_current_thread_spans();
    let tokens = tokenize(text)?;
    let stack_bytes = depth::stack_bytes(tokens.clone())?;
    if nesting::has_stack(stack_bytes) {
        return walk_tokens(path, text, tokens, judge);
    }
    // Tokens cannot move to another thread.
    nesting::with_stack(stack_bytes, || walk_tokens(path, text, tokenize(text)?, judge))
}

fn walk_tokens(
    path: &Path,
    text: &str,
    tokens: TokenStream,
    judge: &mut Judge<'_>,
) -> Result<Vec<usize>, Unparsed> {
    let mut directives = allow::candidates(text);
    if !directives.is_empty() {
        let mut literals = Vec::new();
        collect_literals(tokens.clone(), &mut literals);
        directives.retain(|&offset| !allow::is_covered(&literals, offset));
    }
    let file: syn::File = syn::parse2(tokens).map_err(|error| {
        // An error at the end of the input has no token to point at.
        let end = text.trim_end().len();
        let bytes = Some(error.span().byte_range()).filter(|bytes| !bytes.is_empty());
        Unparsed { bytes: bytes.unwrap_or(end..end), reason: error.to_string() }
    })?;
    if !is_test_only(&file.attrs) {
        let module = items::module_folder(path);
        let runtime_names = Vec::new();
        Walker { judge, text, variables: Variables::default(), module, runtime_names }
            .visit_file(&file);
    }
    Ok(directives)
}

fn tokenize(text: &str) -> Result<TokenStream, Unparsed> {
    // As a comment of the same length, a shebang moves no offset.
    let tokens = match text.strip_prefix("#!/") {
        Some(rest) => format!("// {rest}").parse(),
        None => text.parse(),
    };
    tokens.map_err(|error: proc_macro2::LexError| Unparsed {
        bytes: error.span().byte_range(),
        reason: "a bracket, a string or a comment is not closed, or a token is not Rust".to_owned(),
    })
}

/// Comments leave no token, so they are known by not being in a literal.
fn collect_literals(tokens: TokenStream, literals: &mut Vec<Range<usize>>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => collect_literals(group.stream(), literals),
            TokenTree::Literal(literal) => literals.push(literal.span().byte_range()),
            TokenTree::Ident(_) | TokenTree::Punct(_) => {}
        }
    }
}

struct Walker<'j, 'v> {
    judge: &'j mut Judge<'v>,
    text: &'j str,
    variables: Variables,
    /// The folder that holds the files of the current module's children.
    module: PathBuf,
    /// What the file calls the `faultbook` crate, if it renames it.
    runtime_names: Vec<String>,
}

impl Walker<'_, '_> {
    fn in_scope(&mut self, visit: impl FnOnce(&mut Self)) {
        self.variables.enter_scope();
        visit(self);
        self.variables.leave_scope();
    }

    /// Counts the errors that `path` makes. `Reason::Expired` is a variant, and `X::CODE` a string.
    fn raise(&mut self, path: &syn::Path) {
        let mut names = path.segments.iter().map(|segment| segment.ident.to_string());
        if let Some(name) = names.find(|name| name.starts_with(char::is_uppercase))
            && names.all(|name| name != "CODE" && name != "DESCRIPTOR")
        {
            self.judge.observed.raised.extend(self.judge.vocabulary.error_of_type(&name));
        }
    }

    /// Visits `a + b + c` as one string, since no single `+` shows how it starts and ends.
    fn visit_sum(&mut self, sum: &syn::ExprBinary) {
        let mut operands = vec![&*sum.right];
        let mut rest = &*sum.left;
        while let Expr::Binary(inner @ syn::ExprBinary { op: BinOp::Add(_), .. }) = rest {
            operands.push(&inner.right);
            rest = &inner.left;
        }
        operands.push(rest);
        operands.reverse();
        self.concatenation(operands.iter().copied(), sum);
        operands.into_iter().for_each(|operand| self.visit_expr(operand));
    }

    fn concatenation<'e>(&mut self, parts: impl Iterator<Item = &'e Expr>, place: impl Place) {
        let pieces: Vec<_> =
            parts.map(|part| evaluate::text_of(part).unwrap_or_default()).collect();
        self.judge.template(&pieces, place);
    }
}

impl<'ast> Visit<'ast> for Walker<'_, '_> {
    fn visit_item(&mut self, item: &'ast syn::Item) {
        self.item(item);
    }

    fn visit_impl_item_fn(&mut self, method: &'ast syn::ImplItemFn) {
        if !is_test_only(&method.attrs) {
            self.export(&method.vis, &method.sig.ident);
            self.in_scope(|walker| visit::visit_impl_item_fn(walker, method));
        }
    }

    fn visit_impl_item_const(&mut self, constant: &'ast syn::ImplItemConst) {
        if !is_test_only(&constant.attrs) {
            visit::visit_impl_item_const(self, constant);
        }
    }

    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        if !is_test_only(items::statement_attributes(statement)) {
            visit::visit_stmt(self, statement);
        }
    }

    /// Documentation may quote any code, but these attributes give a type its text at run time.
    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        if let syn::Meta::List(list) = &attribute.meta
            && ["error", "serde", "strum"].iter().any(|name| list.path.is_ident(name))
        {
            self.loose_tokens(list.tokens.clone());
        }
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.macro_call(call);
    }

    fn visit_ident(&mut self, ident: &'ast syn::Ident) {
        if ident == "__private" && self.may_be_back_door(ident) {
            self.judge.back_door("__private", "generated code", ident);
        }
    }

    fn visit_lit_str(&mut self, literal: &'ast syn::LitStr) {
        self.judge.string(&literal.value(), literal);
    }

    fn visit_lit_byte_str(&mut self, literal: &'ast syn::LitByteStr) {
        self.judge.string(&String::from_utf8_lossy(&literal.value()), literal);
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        self.in_scope(|walker| visit::visit_block(walker, block));
    }

    fn visit_expr_closure(&mut self, closure: &'ast syn::ExprClosure) {
        self.in_scope(|walker| visit::visit_expr_closure(walker, closure));
    }

    fn visit_pat(&mut self, pattern: &'ast Pat) {
        self.match_pattern(Value::Other, pattern);
    }

    fn visit_local(&mut self, local: &'ast syn::Local) {
        let value = local.init.as_ref().map_or(Value::Other, |init| self.value(&init.expr));
        if let Pat::Ident(variable) = &local.pat {
            self.judge.variable(&variable.ident.to_string(), value, local);
        }
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.match_pattern(value, &local.pat);
    }

    fn visit_expr_let(&mut self, test: &'ast syn::ExprLet) {
        self.visit_expr(&test.expr);
        self.match_pattern(self.value(&test.expr), &test.pat);
    }

    fn visit_expr_match(&mut self, choice: &'ast syn::ExprMatch) {
        self.visit_expr(&choice.expr);
        let subject = self.value(&choice.expr);
        for arm in &choice.arms {
            self.in_scope(|walker| {
                walker.match_pattern(subject, &arm.pat);
                walker.visit_expr(&arm.body);
            });
        }
    }

    fn visit_expr_binary(&mut self, binary: &'ast syn::ExprBinary) {
        match binary.op {
            BinOp::Add(_) => return self.visit_sum(binary),
            BinOp::Eq(_)
            | BinOp::Ne(_)
            | BinOp::Lt(_)
            | BinOp::Le(_)
            | BinOp::Gt(_)
            | BinOp::Ge(_) => {
                self.judge.comparison(self.value(&binary.left), self.value(&binary.right), binary);
            }
            _ => {}
        }
        visit::visit_expr_binary(self, binary);
    }

    fn visit_expr_method_call(&mut self, call: &'ast syn::ExprMethodCall) {
        if let Some(argument) = call.args.first()
            && naming::is_test_method(&call.method.to_string())
        {
            self.judge.search(self.value(&call.receiver), self.value(argument), &call.method);
        } else if ["is_none", "is_null", "is_some"].iter().any(|name| call.method == name) {
            self.judge.condition(self.value(&call.receiver), &call.method);
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_call(&mut self, call: &'ast syn::ExprCall) {
        let name = evaluate::callee_name(call);
        if naming::is_response_boundary(&name) {
            for argument in call.args.iter().take(2) {
                self.judge.boundary_argument(&name, self.value(argument), argument);
            }
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_expr_assign(&mut self, assignment: &'ast syn::ExprAssign) {
        if matches!(*assignment.left, Expr::Field(_) | Expr::Index(_)) {
            let (target, value) = (self.value(&assignment.left), self.value(&assignment.right));
            self.judge.assignment(target, value, assignment);
        }
        visit::visit_expr_assign(self, assignment);
    }

    fn visit_expr_path(&mut self, path: &'ast syn::ExprPath) {
        self.raise(&path.path);
        visit::visit_expr_path(self, path);
    }

    fn visit_expr_struct(&mut self, record: &'ast syn::ExprStruct) {
        self.raise(&record.path);
        self.judge.object(ObjectKind::Struct, &self.struct_fields(record), record);
        visit::visit_expr_struct(self, record);
    }
}

fn member_name(member: &Member) -> String {
    match member {
        Member::Named(name) => name.to_string(),
        Member::Unnamed(_) => String::new(),
    }
}
