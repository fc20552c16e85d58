//! The CLDR's plural rules as TypeScript conditions, since Hermes has no `Intl.PluralRules`.

use std::collections::{BTreeMap, BTreeSet};

use faultbook_model::{
    Catalog, Finding, Locale, Report, Rule,
    message::{Message, Part},
};
use icu_plurals::provider::{
    Baked, PluralRulesData, PluralsCardinalV1,
    rules::reference::ast::{self, Operand, Operator, RangeListItem},
};
use icu_provider::{DataIdentifierBorrowed, DataLocale, DataProvider, DataRequest, DataResponse};

/// The languages to which the CLDR gives `other` alone. ICU4X leaves them out of its data, where
/// they look like the languages that it knows nothing about.
const WITHOUT_PLURAL_FORMS: [&str; 31] = [
    "bm", "bo", "dz", "hnj", "id", "ig", "ii", "ja", "jbo", "jv", "kde", "kea", "km", "ko", "lkt",
    "lo", "ms", "my", "nqo", "osa", "sah", "ses", "sg", "su", "th", "to", "tpi", "wo", "yo", "yue",
    "zh",
];

/// The rule of each locale whose messages need one.
#[derive(Debug)]
pub(super) struct PluralRules<'a>(BTreeMap<&'a str, PluralRule>);

/// One language's rule.
#[derive(Debug, Default)]
pub(super) struct PluralRule {
    /// Each category but `other`, with its condition, in the order to try them.
    pub conditions: Vec<(&'static str, String)>,
    operands: BTreeSet<&'static str>,
}

impl<'a> PluralRules<'a> {
    /// Reports each locale that needs a rule and has none.
    pub fn of(catalog: &'a Catalog, report: &mut Report) -> Option<Self> {
        let mut rules = BTreeMap::new();
        let mut is_valid = true;
        for locale in &catalog.locales {
            let mut messages = locale.messages.iter();
            let Some((key, _)) = messages.find(|(_, message)| has_category(message)) else {
                continue;
            };
            match PluralRule::of(&locale.tag) {
                Some(rule) if rule.conditions.is_empty() => {}
                Some(rule) => _ = rules.insert(locale.tag.as_str(), rule),
                None => {
                    report.add(unknown_language(locale, key));
                    is_valid = false;
                }
            }
        }
        is_valid.then_some(Self(rules))
    }

    /// The rule to ship with `messages`, if any of them needs it.
    pub fn needed_by<'m>(
        &self,
        locale: &Locale,
        mut messages: impl Iterator<Item = &'m Message>,
    ) -> Option<&PluralRule> {
        self.0.get(locale.tag.as_str()).filter(|_| messages.any(has_category))
    }
}

impl PluralRule {
    fn of(tag: &str) -> Option<Self> {
        let locale = DataLocale::try_from_str(&language_and_region(tag)).ok()?;
        let language = DataLocale::try_from_str(locale.language.as_str()).ok()?;
        // Only a few regions, such as Portugal, have a rule of their own.
        let regional = load(&locale).filter(|response| response.metadata.locale.is_none());
        let response = regional.or_else(|| load(&language))?;
        let is_known = response.metadata.locale.is_none_or(|found| !found.is_unknown())
            || WITHOUT_PLURAL_FORMS.contains(&language.language.as_str());
        is_known.then(|| Self::translate(response.payload.get()))
    }

    /// The names that the conditions use, as a destructuring pattern lists them.
    pub fn operands(&self) -> String {
        Vec::from_iter(self.operands.iter().copied()).join(", ")
    }

    fn translate(data: &PluralRulesData) -> Self {
        let PluralRulesData { zero, one, two, few, many } = data;
        let mut translated = Self::default();
        for (category, rule) in
            [("zero", zero), ("one", one), ("two", two), ("few", few), ("many", many)]
        {
            if let Some(rule) = rule {
                let condition = translated.condition(&ast::Rule::from(rule).condition);
                translated.conditions.push((category, condition));
            }
        }
        translated
    }

    /// The exponent of compact forms such as `1.2M` is 0 here, which settles each relation on it.
    fn condition(&mut self, condition: &ast::Condition) -> String {
        let is_exponent = |relation: &&ast::Relation| operand_name(relation).is_none();
        let alternatives: Vec<Vec<String>> = (condition.0.iter())
            .filter(|all| all.0.iter().filter(is_exponent).all(holds_for_zero))
            .map(|all| all.0.iter().filter_map(|relation| self.relation(relation)).collect())
            .collect();
        let spell = |all: &Vec<String>| match all.join(" && ") {
            text if alternatives.len() > 1 && all.len() > 1 => format!("({text})"),
            text => text,
        };
        alternatives.iter().map(spell).collect::<Vec<_>>().join(" || ")
    }

    fn relation(&mut self, relation: &ast::Relation) -> Option<String> {
        let name = operand_name(relation)?;
        self.operands.insert(name);
        let value = match &relation.expression.modulus {
            Some(modulus) => format!("{name} % {}", modulus.0),
            None => name.to_owned(),
        };
        let is_negated = relation.operator == Operator::NotEq;
        // A range holds whole numbers only, and none in the CLDR is long.
        let numbers: Vec<_> = numbers_in(relation).map(|number| number.to_string()).collect();
        Some(match &numbers[..] {
            [only] => format!("{value} {} {only}", if is_negated { "!==" } else { "===" }),
            _ => {
                let not = if is_negated { "!" } else { "" };
                format!("{not}[{}].includes({value})", numbers.join(", "))
            }
        })
    }
}

fn load(locale: &DataLocale) -> Option<DataResponse<PluralsCardinalV1>> {
    let id = DataIdentifierBorrowed::for_locale(locale);
    Baked.load(DataRequest { id, ..DataRequest::default() }).ok()
}

fn language_and_region(tag: &str) -> String {
    let mut subtags = tag.split('-').take_while(|subtag| subtag.len() > 1);
    let language = subtags.next().unwrap_or_default();
    match subtags.find(|subtag| subtag.len() == 2 && subtag.chars().all(char::is_alphabetic)) {
        Some(region) => format!("{language}-{region}"),
        None => language.to_owned(),
    }
}

/// The runtime's name for a relation's operand. Numbers show no trailing zeros, so some coincide.
fn operand_name(relation: &ast::Relation) -> Option<&'static str> {
    match relation.expression.operand {
        Operand::N => Some("n"),
        Operand::I => Some("i"),
        Operand::V | Operand::W => Some("v"),
        Operand::F | Operand::T => Some("f"),
        Operand::C | Operand::E => None,
    }
}

fn numbers_in(relation: &ast::Relation) -> impl Iterator<Item = u64> {
    relation.range_list.0.iter().flat_map(|item| match item {
        RangeListItem::Range(range) => range.start().0..=range.end().0,
        RangeListItem::Value(value) => value.0..=value.0,
    })
}

fn holds_for_zero(relation: &ast::Relation) -> bool {
    numbers_in(relation).any(|number| number == 0) == (relation.operator == Operator::Eq)
}

/// Whether a plural in `message` has a branch that only the language's rule can choose.
fn has_category(message: &Message) -> bool {
    message.walk().any(|part| match part {
        Part::Plural { branches, .. } => (branches.iter())
            .any(|branch| branch.selector != "other" && !branch.selector.starts_with('=')),
        _ => false,
    })
}

fn unknown_language(locale: &Locale, key: &str) -> Finding {
    let message =
        format!("`{key}` has a plural, but no plural rules are known for `{}`", locale.tag);
    Finding::new(Rule::MessageSyntax, locale.span, message).with_help(
        "check the language tag, or use only exact branches and `other`: `=1 {...} other {...}`",
    )
}
