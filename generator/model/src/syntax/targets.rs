//! The `targets` section, whose keys come from the table of targets.

use std::collections::BTreeMap;

use super::{
    Table, Text,
    decode::{Decode, choice, decode_under, mismatch, missing_key, unknown_key},
};
use crate::{
    Finding, Report, Rule, Target, TargetKind,
    target::{Out, Takes, TargetOption},
    yaml::{Entry, Node, Value},
};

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
    let (mut options, mut document) = (BTreeMap::new(), None);
    for Entry { key, value } in node.entries().iter().cloned() {
        match info.options.iter().find(|option| option.0 == *key) {
            Some(_) if value.is_null() => {}
            Some(&TargetOption(name, takes, _)) => {
                let Some(text) = option(takes, value, report) else { continue };
                if matches!(takes, Takes::Document) {
                    document = Some(report.sources.resolve(&text));
                }
                options.insert(name, text);
            }
            None if *key == "out" => {
                _ = options.insert("out", decode_under(key.span, value, report)?)
            }
            None => report.add(unknown_key(&key, &noun, &keys, report)),
        }
    }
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

fn option(takes: Takes, node: Node, report: &mut Report) -> Option<Text> {
    let text = Text::decode(node, report)?;
    match takes {
        Takes::OneOf(words) => _ = choice(&text, words.iter().map(|&word| (word, ())), report),
        Takes::Package(is_valid, help) if !is_valid(&text) => {
            let message = format!("`{text}` cannot name this target's package");
            report.add(Finding::new(Rule::NameFormat, text.span, message).with_help(help));
        }
        Takes::Package(..) | Takes::Document => {}
    }
    Some(text)
}
