//! Reduces a Rust expression to a [`Value`].

use syn::{BinOp, Expr, ExprCall, ExprLit, ExprStruct, Lit, Path, UnOp};

use super::{Walker, member_name};
use crate::{naming, payload::Fields, value::Value};

impl Walker<'_, '_> {
    pub(super) fn value(&self, expression: &Expr) -> Value {
        match unwrapped(expression) {
            Expr::Lit(literal) => self.literal_value(&literal.lit),
            Expr::Path(path) => self.path_value(&path.path),
            Expr::Field(field) => self
                .accessor_value(&member_name(&field.member))
                .or_else(|| Value::of_member_in(&name_of(&field.base))),
            Expr::Index(index) => self.key_value(&index.index),
            Expr::MethodCall(call) => match call.args.first() {
                Some(key) if call.method == "get" || call.method == "pointer" => {
                    self.key_value(key)
                }
                _ => self.accessor_value(&call.method.to_string()),
            },
            Expr::Call(call) => Value::of_call(&callee_name(call)),
            Expr::Binary(sum) if matches!(sum.op, BinOp::Add(_)) => Value::Composed,
            Expr::Array(_) => Value::Pattern,
            Expr::Struct(record) => self.struct_fields(record).value(),
            Expr::Macro(call) => self.macro_value(&call.mac),
            _ => Value::Other,
        }
    }

    /// The value of a field or a getter. The runtime's `ErrorData` calls its code `code`.
    fn accessor_value(&self, name: &str) -> Value {
        if name == "code" { Value::PossibleCode } else { self.judge.vocabulary.field(name) }
    }

    /// The value under a JSON key or at the end of a JSON pointer.
    fn key_value(&self, key: &Expr) -> Value {
        self.judge
            .vocabulary
            .field(text_of(key).unwrap_or_default().rsplit('/').next().unwrap_or_default())
    }

    pub(super) fn literal_value(&self, literal: &Lit) -> Value {
        match literal {
            Lit::Str(text) => self.judge.vocabulary.value_of(&text.value()),
            Lit::Int(number) => self.judge.vocabulary.number(number.base10_digits()),
            Lit::Bool(flag) if !flag.value => Value::False,
            _ => Value::Other,
        }
    }

    pub(super) fn path_value(&self, path: &Path) -> Value {
        let mut names = path.segments.iter().rev().map(|segment| segment.ident.to_string());
        let (name, vocabulary) = (names.next().unwrap_or_default(), self.judge.vocabulary);
        let value = match (name.as_str(), names.next()) {
            ("None" | "Null" | "null", _) => return Value::Nothing,
            (variable, None) => self.variables.get(variable, self.judge.vocabulary.field(variable)),
            ("CODE", Some(error)) if vocabulary.error_of_type(&error).is_some() => Value::Constant,
            (_, Some(table)) => Value::of_member_in(&table),
        };
        let is_foreign = name.starts_with(char::is_uppercase) && !vocabulary.names_error(&name);
        if value == Value::Other && is_foreign { Value::ForeignConstant } else { value }
    }

    pub(super) fn struct_fields(&self, record: &ExprStruct) -> Fields {
        let mut fields = Fields::default();
        for field in &record.fields {
            fields.set(
                self.judge.vocabulary.wire_keys.as_ref(),
                &member_name(&field.member),
                || self.value(&field.expr),
            );
        }
        fields
    }
}

/// The last segment of the path that `call` calls.
pub(super) fn callee_name(call: &ExprCall) -> String {
    name_of(&call.func)
}

fn name_of(expression: &Expr) -> String {
    match expression {
        Expr::Path(path) => last_name(&path.path),
        _ => String::new(),
    }
}

pub(super) fn last_name(path: &Path) -> String {
    path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

/// The text of a string literal, also as `"text".to_owned()` or `String::from("text")`.
pub(super) fn text_of(expression: &Expr) -> Option<String> {
    match unwrapped(expression) {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

/// `expression` without the references and conversions around it.
fn unwrapped(mut expression: &Expr) -> &Expr {
    loop {
        expression = match expression {
            Expr::Paren(inner) => &inner.expr,
            Expr::Reference(inner) => &inner.expr,
            Expr::Try(inner) => &inner.expr,
            Expr::Unary(inner) if !matches!(inner.op, UnOp::Not(_)) => &inner.expr,
            Expr::MethodCall(call) if naming::is_conversion(&call.method.to_string()) => {
                &call.receiver
            }
            Expr::Call(call)
                if call.args.len() == 1 && matches!(&*callee_name(call), "Some" | "from") =>
            {
                &call.args[0]
            }
            _ => return expression,
        };
    }
}
