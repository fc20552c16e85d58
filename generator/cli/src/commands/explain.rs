//! `faultbook explain`: what a rule is for, or all that the catalog says about a code.

use std::io::{self, Write};

use anyhow::{Result, bail};
use faultbook_model::{
    Catalog, Descriptor, ErrorId, Report, Rule, Term,
    words::{listed, printable},
};

use crate::{
    context::{Context, Outcome},
    print::Format,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An error code, by its name or as it is on the wire, or a rule, such as code-prefix [default: list the rules]
    #[arg(value_name = "CODE|RULE", allow_negative_numbers = true)]
    name: Option<String>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Outcome> {
    let out = &mut io::stdout().lock();
    let Some(name) = args.name.as_deref().map(str::trim) else {
        list_rules(out)?;
        return Ok(Outcome::Passed);
    };
    if let Some(rule) = Rule::from_id(name) {
        explain_rule(rule, out)?;
        return Ok(Outcome::Passed);
    }
    let near_rule = Report::default().did_you_mean(name, Rule::ids());
    if let (Some(question), Err(_)) = (&near_rule, context.catalog_path()) {
        bail!("there is no rule `{name}`; {question}");
    }

    let Some((catalog, report)) = context.load_valid(Format::Human)? else {
        return Ok(Outcome::Failed);
    };
    let code = name.to_uppercase();
    let is_meant =
        |error: &Descriptor| error.code == code || (!name.is_empty() && error.wire_text() == name);
    let meant = Vec::from_iter(catalog.errors.iter().filter(|error| is_meant(error)));
    if !meant.is_empty() {
        for (index, error) in meant.into_iter().enumerate() {
            write!(out, "{}", if index == 0 { "" } else { "\n" })?;
            explain_code(catalog, error.id, &report, out)?;
        }
    } else if catalog.retired.contains(&code) {
        writeln!(
            out,
            "{code} is retired: the server no longer sends it, and it may not be used again."
        )?;
    } else if let Some(question) = near_rule {
        bail!("there is no rule `{name}`; {question}");
    } else {
        let question =
            report.did_you_mean(&code, catalog.errors.iter().map(|error| error.code.as_str()));
        let help =
            question.unwrap_or_else(|| format!("`{} explain` lists the rules", context.invocation));
        bail!("`{name}` is neither a code in the catalog nor a rule; {help}");
    }
    Ok(Outcome::Passed)
}

fn list_rules(out: &mut impl Write) -> io::Result<()> {
    let width = Rule::ids().map(str::len).max().unwrap_or_default();
    for info in Rule::ALL.iter().map(|rule| rule.info()) {
        writeln!(out, "{:width$}  {:5}  {}", info.id, info.level.to_string(), info.finds)?;
    }
    Ok(())
}

fn explain_rule(rule: Rule, out: &mut impl Write) -> io::Result<()> {
    let info = rule.info();
    let indented = |example: &str| format!("    {}", example.replace('\n', "\n    "));
    writeln!(out, "{rule} ({})\n\n{}\n{}\n", info.level, info.finds, info.reason)?;
    writeln!(out, "Wrong:\n{}\n\nRight:\n{}\n", indented(info.wrong), indented(info.right))?;
    if info.fixed {
        writeln!(out, "It keeps the outputs valid, so it cannot be lowered.")
    } else {
        writeln!(
            out,
            "To change it, set `{rule}` under `rules` to `off`, `warn`, `error` or `{{level, allow: [codes]}}`."
        )
    }
}

fn explain_code(
    catalog: &Catalog,
    id: ErrorId,
    report: &Report,
    out: &mut impl Write,
) -> io::Result<()> {
    let error = &catalog[id];
    writeln!(out, "{}\n", error.code)?;
    let mut row = |label: &str, value: &str| {
        let lines: Vec<_> = value.trim_end().lines().map(printable).collect();
        writeln!(out, "  {label:12} {}", lines.join("\n               "))
    };
    let described = |terms, name: &str| format!("{name}: {}", Term::describe(terms, name));
    catalog.sent_as(error).map(|it| row("on the wire", &it)).transpose()?;
    row("source", &described(&catalog.sources, &error.source))?;
    row("action", &described(&catalog.actions, &error.action))?;
    let surfaces = &error.surfaces.listed;
    row(
        "surfaces",
        &if surfaces.is_empty() { "none: server to server".into() } else { surfaces.join(", ") },
    )?;
    let context = error.context.iter().map(|key| format!("{} ({})", key.name, key.holds()));
    row("context", &listed(context).replace('`', ""))?;
    row("message key", &error.message_key)?;
    for locale in &catalog.locales {
        let message = locale.message(error);
        row(&locale.tag, message.map_or("(not translated)", |message| &message.source))?;
    }
    for operation in &catalog.senders()[id.index()] {
        let recovery = operation.handles.get(&id).map(|recovery| format!(": {recovery}"));
        row(
            "sent by",
            &format!("{} ({}){}", operation.id, operation.route, recovery.unwrap_or_default()),
        )?;
    }
    row("declared at", &report.sources.locate(error.span).to_string())
}
