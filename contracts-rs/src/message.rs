//! Fills in the default locale's text for `$message`, with plain digits.

use crate::{ContextValue, value::Value};

/// How many fraction digits are shown, and taken into account for plurals, as in `Intl`.
const FRACTION_DIGITS: i32 = 3;

/// One piece of a message. The first number is a value's place in the context, the second an offset.
pub enum Part {
    /// Plain words.
    Text(&'static str),
    /// `{key}`
    Value(usize),
    /// `{key, number}`, or a plural's `#`.
    Number(usize, u32, Style),
    /// `{key, plural, ...}`
    Plural(usize, u32, Branches),
    /// `{key, select, ...}`
    Select(usize, Branches),
}

type Branches = &'static [(&'static str, &'static [Part])];

/// How a number is shown.
#[allow(missing_docs)]
pub enum Style {
    Decimal,
    Integer,
    Percent,
}

/// What the default locale adds to its messages.
pub struct Language {
    /// For a message that needs a value which the error does not have.
    pub fallback: &'static str,
    /// Each plural form, with its alternatives.
    pub forms: &'static [(&'static str, &'static [&'static [Relation]])],
}

/// An operand, its modulus, whether the test is negated, and the numbers to test for.
pub struct Relation(pub char, pub Option<u32>, pub bool, pub &'static [u32]);

impl Language {
    /// For a wire without `$message`.
    pub const NONE: Self = Self { fallback: "", forms: &[] };

    pub(crate) fn format(&self, message: &[Part], context: &[Value]) -> String {
        let mut text = String::new();
        self.write(message, context, &mut text).map_or_else(|| self.fallback.to_owned(), |()| text)
    }

    fn write(&self, message: &[Part], context: &[Value], text: &mut String) -> Option<()> {
        for part in message {
            match *part {
                Part::Text(words) => *text += words,
                Part::Value(place) => *text += &shown(context.get(place)?)?,
                Part::Number(place, offset, ref style) => match context.get(place)? {
                    Value::Scalar(ContextValue::Number(number)) => {
                        *text += &styled(number.as_f64() - f64::from(offset), style)
                    }
                    other => *text += &shown(other)?,
                },
                Part::Select(place, branches) => {
                    self.write(branch(branches, &[&shown(context.get(place)?)?])?, context, text)?
                }
                Part::Plural(place, offset, branches) => {
                    let Value::Scalar(ContextValue::Number(number)) = context.get(place)? else {
                        return None;
                    };
                    let exact = format!("={}", digits(number.as_f64()));
                    let category = self.category(number.as_f64() - f64::from(offset));
                    self.write(branch(branches, &[&exact, category])?, context, text)?;
                }
            }
        }
        Some(())
    }

    fn category(&self, count: f64) -> &'static str {
        let n = round(count, FRACTION_DIGITS).abs();
        let shown = n.to_string();
        let fraction = shown.split_once('.').map_or("", |(_, fraction)| fraction);
        let holds = |&Relation(operand, modulus, is_negated, numbers): &Relation| {
            let value = match operand {
                'n' => n,
                'i' => n.trunc(),
                'v' => fraction.len() as f64,
                _ => fraction.parse().unwrap_or(0.0),
            };
            let value = modulus.map_or(value, |modulus| value % f64::from(modulus));
            numbers.iter().any(|&number| f64::from(number) == value) != is_negated
        };
        let mut forms = self.forms.iter();
        forms
            .find(|(_, alternatives)| alternatives.iter().any(|all| all.iter().all(holds)))
            .map_or("other", |(category, _)| category)
    }
}

/// The first of `selectors` that has a branch, or else `other`.
fn branch(branches: Branches, selectors: &[&str]) -> Option<&'static [Part]> {
    let find = |selector: &&str| branches.iter().find(|(name, _)| name == selector);
    selectors.iter().chain(&["other"]).find_map(find).map(|(_, parts)| *parts)
}

fn shown(value: &Value) -> Option<String> {
    Some(match value {
        Value::Absent => return None,
        Value::Scalar(ContextValue::String(text)) => text.clone(),
        Value::Scalar(ContextValue::Number(number)) => digits(number.as_f64()),
        Value::Boolean(value) => value.to_string(),
        Value::Strings(texts) => texts.join(", "),
    })
}

fn styled(number: f64, style: &Style) -> String {
    match style {
        Style::Decimal => digits(round(number, FRACTION_DIGITS)),
        Style::Integer => digits(round(number, 0)),
        Style::Percent => digits((round(number, 2) * 100.0).round()) + "%",
    }
}

/// The number as JavaScript prints it, so that a Rust and a Node server send the same text.
fn digits(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        1e21.. => format!("{number:e}").replace('e', "e+"),
        ..1e-6 => format!("{number:e}"),
        _ => number.to_string(),
    }
}

/// Rounds the decimal digits, half away from zero. Multiplying first would take 1.0005 down.
fn round(number: f64, places: i32) -> f64 {
    if number.fract() == 0.0 {
        return number;
    }
    let shifted: f64 = format!("{number}e{places}").parse().unwrap_or(number);
    shifted.round() / 10_f64.powi(places)
}
