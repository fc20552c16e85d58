//! Symfony's plural forms: `one apple|%count% apples`, and `{0} none|]0,Inf[ some`.

use faultbook_model::message::{
    Part,
    foreign::{self, Syntax},
};

use super::{COUNT, Converted, Converter, Unconvertible, braces::MAX_EXACT, branch, plural};

impl Converter<'_> {
    pub(super) fn symfony(&mut self, text: &str) -> Converted<Vec<Part>> {
        let forms = split(text);
        let has_intervals = forms.iter().any(|form| interval(form).is_some());
        let is_plural =
            has_intervals || text.contains("%count%") || foreign::has_plural_forms(text);
        if forms.len() == 1 || !is_plural {
            return self.signs(text, Syntax::SYMFONY);
        }

        let (mut branches, mut unlabelled) = (Vec::new(), Vec::new());
        for form in &forms {
            let Some((interval, text)) = interval(form) else {
                unlabelled.push(self.signs(without_label(form), Syntax::SYMFONY)?);
                continue;
            };
            let parts = self.signs(text, Syntax::SYMFONY)?;
            let selectors =
                selectors(interval).ok_or_else(|| Unconvertible::unsupported(interval))?;
            branches.extend(selectors.into_iter().map(|it| branch(it, parts.clone())));
        }
        let categories = self.categories();
        match unlabelled.len() {
            0 => {}
            1 => branches.extend(unlabelled.into_iter().map(|parts| branch("other", parts))),
            count if count == categories.len() => {
                branches.extend(
                    categories.iter().zip(unlabelled).map(|(it, parts)| branch(*it, parts)),
                );
            }
            count => {
                let problem = format!(
                    "it has {count} plural forms, and its language has {}",
                    categories.len()
                );
                return Err(Unconvertible::syntax(
                    problem,
                    "start each form with its numbers: `{0}`, `[2,Inf[`",
                ));
            }
        }
        plural(COUNT, branches)
    }
}

/// `||` is a pipe itself.
fn split(text: &str) -> Vec<String> {
    let mut forms = vec![String::new()];
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character == '|' && characters.next_if_eq(&'|').is_none() {
            forms.push(String::new());
        } else if let Some(form) = forms.last_mut() {
            form.push(character);
        }
    }
    forms.into_iter().map(|form| form.trim().to_owned()).collect()
}

/// The `{0,1}` or `[2,Inf[` that a form starts with, and its text.
fn interval(form: &str) -> Option<(&str, &str)> {
    let inside = form.strip_prefix(['{', '[', ']'])?;
    let rest = inside.trim_start_matches(|c: char| c.is_ascii_digit() || " ,.+-*Inf".contains(c));
    let text = rest.strip_prefix(['}', '[', ']']).filter(|_| rest.len() < inside.len())?;
    Some((&form[..form.len() - text.len()], text.trim_start()))
}

/// The branches for the whole numbers in an interval. One without an end is `other`.
fn selectors(interval: &str) -> Option<Vec<String>> {
    let inside = &interval[1..interval.len() - 1];
    let number = |text: &str| text.trim().parse::<u32>().ok();
    let exact = |number: u32| format!("={number}");
    if interval.starts_with('{') {
        let numbers =
            Some(inside.split(',')).filter(|it| it.clone().count() <= MAX_EXACT as usize)?;
        return numbers.map(|it| number(it).map(exact)).collect();
    }
    let (low, high) = inside.split_once(',')?;
    let first = number(low)?.checked_add(interval.starts_with(']').into())?;
    if matches!(high.trim(), "Inf" | "+Inf" | "*") {
        return Some(vec!["other".to_owned()]);
    }
    let last = number(high)?.checked_sub(interval.ends_with('[').into())?;
    (last <= MAX_EXACT).then(|| (first..=last).map(exact).collect())
}

/// Symfony drops the `one:` of `one: an apple`.
fn without_label(form: &str) -> &str {
    let is_word = |label: &str| label.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let labelled = form.split_once(':').filter(|(label, _)| !label.is_empty() && is_word(label));
    labelled.map_or(form, |(_, text)| text.trim_start())
}
