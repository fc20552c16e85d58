//! The `targets` section, whose keys come from the table of targets.

use std::collections::BTreeMap;

use super::{
    Table, Text,
    decode::{Decode, choice, decode_under, mismatch, missing_key, unknown_key},
};
use crate::{
    Finding, Report, Rule, Spanned, Target, TargetKind,
    target::{Out, Takes, TargetOption},
    yaml::{Entry, Node, Value},
};

type Options = BTreeMap<&'static str, Text>;

/// The targets, in the table's order.
#[derive(Default)]
pub(crate) struct Targets(pub Vec<Target>);

impl Decode for Targets {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        let keys: Vec<_> = TargetKind::ALL.iter().map(|kind| kind.info().key).collect();
        let mut targets = Vec::new();
        for (key, node) in Table::<Node>::decode(node, report)?.into_entries() {
            match TargetKind::ALL.iter().find(|kind| kind.info().key == *key) {
                None => report.add(unknown_key(&key, "`targets`", &keys, report)),
                Some(_) if node.is_null() => {}
                Some(&kind) => targets.extend(target(kind, node, report)),
            }
        }
        targets.sort_by_key(|target| target.kind);
        Some(Self(targets))
    }
}

fn target(kind: TargetKind, node: Node, report: &mut Report) -> Option<Target> {
    let (info, noun) = (kind.info(), format!("the `{kind}` target"));
    if !matches!(node.value, Value::Mapping(_)) {
        mismatch(&node, &noun, "write it as a mapping, as in `{ out: PATH }`", report);
        return None;
    }
    if node.get("out").is_none() {
        report.add(missing_key("out", &noun, node.span));
    }
    let keys: Vec<_> = ["out"].into_iter().chain(info.options.iter().map(|it| it.0)).collect();
    let mut options = Options::new();
    for Entry { key, value } in node.entries().iter().cloned() {
        match info.options.iter().find(|option| option.0 == *key) {
            Some(option) => read_option(option, value, &mut options, report),
            None if *key == "out" => {
                _ = options.insert("out", decode_under(key.span, value, report)?)
            }
            None => report.add(unknown_key(&key, &noun, &keys, report)),
        }
    }
    let document = info.options.iter().find(|option| matches!(option.1, Takes::Document));
    let document = document.and_then(|option| options.get(option.0));
    let document = document.map(|path| report.sources.resolve(path));
    let out: &Text = options.get("out")?;
    if let Out::File(endings) = info.out
        && !endings.iter().any(|ending| out.ends_with(ending))
    {
        let message = format!("`{out}` is not a file that this target writes");
        let help = format!("name a file that ends in {}", endings.join(" or "));
        report.add(Finding::new(Rule::ValueInvalid, out.span, message).with_help(help));
    }
    Some(Target { kind, out: report.sources.resolve(out), document, options })
}

fn read_option(option: &TargetOption, node: Node, options: &mut Options, report: &mut Report) {
    let &TargetOption(name, takes, _) = option;
    match takes {
        _ if node.is_null() => {}
        Takes::Keys(inner) => {
            let keys: Vec<_> = inner.iter().map(|it| it.0).collect();
            for (key, node) in
                Table::<Node>::decode(node, report).unwrap_or_default().into_entries()
            {
                match inner.iter().find(|option| option.0 == *key) {
                    Some(option) => read_option(option, node, options, report),
                    None => report.add(unknown_key(&key, &format!("`{name}`"), &keys, report)),
                }
            }
        }
        Takes::Flag => {
            let flag = Spanned::<bool>::decode(node, report);
            options.extend(flag.map(|flag| (name, flag.span.holding(flag.to_string()))));
        }
        _ => options.extend(text(takes, node, report).map(|text| (name, text))),
    }
}

fn text(takes: Takes, node: Node, report: &mut Report) -> Option<Text> {
    let text = Text::decode(node, report)?;
    match takes {
        Takes::OneOf(words) => _ = choice(&text, words.iter().map(|&word| (word, ())), report),
        Takes::Package(is_valid, help) if !is_valid(&text) => {
            let message = format!("`{text}` cannot name this target's package");
            report.add(Finding::new(Rule::NameFormat, text.span, message).with_help(help));
        }
        _ => {}
    }
    Some(text)
}
