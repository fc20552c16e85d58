//! Looks inside macro calls, which the parser leaves as tokens.

use proc_macro2::{Delimiter, Punct, Spacing, TokenStream, TokenTree};
use syn::{
    Block, Expr, Lit, LitStr, Macro, Pat, Token,
    parse::{ParseStream, Parser},
    punctuated::Punctuated,
    visit::Visit,
};

use super::{
    Walker,
    evaluate::{last_name, text_of},
};
use crate::{
    judge::Place,
    payload::{Fields, ObjectKind},
    value::Value,
};

type Arguments = Punctuated<Expr, Token![,]>;

/// One `"key": value` of a JSON object.
type Entry = (LitStr, TokenStream);

impl Walker<'_, '_> {
    pub(super) fn macro_call(&mut self, call: &Macro) {
        self.visit_path(&call.path);
        let name = last_name(&call.path);
        if name.ends_with("matches")
            && let Ok((subject, pattern, guard)) = call.parse_body_with(parse_matches)
        {
            self.visit_expr(&subject);
            return self.in_scope(|walker| {
                walker.match_pattern(walker.value(&subject), &pattern);
                guard.iter().for_each(|guard| walker.visit_expr(guard));
            });
        }
        let Ok(arguments) = call.parse_body_with(Arguments::parse_terminated) else {
            return self.other_syntax(call.tokens.clone(), call);
        };
        match (name.trim_start_matches("debug_"), arguments.get(0), arguments.get(1)) {
            ("assert_eq" | "assert_ne", Some(left), Some(right)) => {
                self.judge.comparison(self.value(left), self.value(right), call);
            }
            ("concat", ..) => self.concatenation(arguments.iter(), call),
            ("format", Some(template), _) | ("write", _, Some(template)) => {
                self.judge
                    .template(&format_pieces(&text_of(template).unwrap_or_default()), template);
            }
            _ => {}
        }
        arguments.iter().for_each(|argument| self.visit_expr(argument));
    }

    pub(super) fn macro_value(&self, call: &Macro) -> Value {
        match last_name(&call.path).as_str() {
            "format" | "concat" => Value::Composed,
            "json" => self.json_value(call.tokens.clone()),
            _ => Value::Other,
        }
    }

    /// Visits tokens that are no list of expressions: JSON, statements, or a macro's own syntax.
    fn other_syntax(&mut self, tokens: TokenStream, place: impl Place) {
        if let Some(entries) = json_entries(tokens.clone()) {
            self.judge.object(ObjectKind::Json, &self.json_fields(&entries), place);
            for (key, value) in entries {
                self.visit_lit_str(&key);
                self.fragment(value);
            }
        } else if let Ok(statements) = Block::parse_within.parse2(tokens.clone()) {
            self.in_scope(|walker| {
                statements.iter().for_each(|statement| walker.visit_stmt(statement))
            });
        } else {
            split_at_commas(tokens)
                .into_iter()
                .for_each(|piece| self.fragment(piece.into_iter().collect()));
        }
    }

    fn fragment(&mut self, tokens: TokenStream) {
        match syn::parse2(tokens.clone()) {
            Ok(expression) => self.visit_expr(&expression),
            Err(_) => self.loose_tokens(tokens),
        }
    }

    pub(super) fn loose_tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.other_syntax(group.stream(), &group),
                TokenTree::Ident(ident) => {
                    self.visit_ident(&ident);
                    self.raise(&ident.into());
                }
                TokenTree::Literal(literal) => self.visit_lit(&Lit::new(literal)),
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn json_fields(&self, entries: &[Entry]) -> Fields {
        let mut fields = Fields::default();
        for (key, value) in entries {
            fields.set(self.judge.vocabulary.wire_keys.as_ref(), &key.value(), || {
                self.json_value(value.clone())
            });
        }
        fields
    }

    fn json_value(&self, tokens: TokenStream) -> Value {
        if let Some(TokenTree::Group(object)) = tokens.clone().into_iter().next()
            && object.delimiter() == Delimiter::Brace
        {
            return self.json_fields(&json_entries(object.stream()).unwrap_or_default()).value();
        }
        syn::parse2(tokens).map_or(Value::Other, |expression| self.value(&expression))
    }
}

/// Reads the inside of `matches!(subject, pattern if guard)`.
fn parse_matches(input: ParseStream<'_>) -> syn::Result<(Expr, Pat, Option<Expr>)> {
    let subject = input.parse()?;
    input.parse::<Token![,]>()?;
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    Ok((subject, pattern, guard))
}

/// The entries of `"key": value, ...`, if `tokens` start like that.
fn json_entries(tokens: TokenStream) -> Option<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    for piece in split_at_commas(tokens) {
        if let [TokenTree::Literal(key), TokenTree::Punct(colon), value @ ..] = &piece[..]
            && colon.as_char() == ':'
            && let Lit::Str(key) = Lit::new(key.clone())
        {
            entries.push((key, value.iter().cloned().collect()));
        } else {
            // A computed key, or the rest of a value with a comma, as in `f::<A, B>()`.
            let comma = TokenTree::from(Punct::new(',', Spacing::Alone));
            entries.last_mut()?.1.extend([comma].into_iter().chain(piece));
        }
    }
    Some(entries)
}

fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
    tokens.split(is_comma).map(<[_]>::to_vec).collect()
}

/// The text around the placeholders of a format string.
fn format_pieces(template: &str) -> Vec<&str> {
    let mut parts = template.split('{');
    let head = parts.next();
    head.into_iter()
        .chain(parts.map(|part| part.split_once('}').map_or(part, |(_, text)| text)))
        .collect()
}
