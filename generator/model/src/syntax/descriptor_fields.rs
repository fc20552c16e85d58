//! Advice for each field that teams are tempted to add to a descriptor.

use super::{Text, decode::suggest_or_list};
use crate::{Finding, Report, Rule};

pub(super) fn seventh_field(key: &Text, _record: &str, known: &[&str], report: &Report) -> Finding {
    let help = advice(key)
        .map_or_else(|| suggest_or_list(key, known.iter().copied(), report), str::to_owned);
    Finding::new(Rule::DescriptorField, key.span, format!("a descriptor has no field `{key}`"))
        .with_help(help)
}

fn advice(field: &str) -> Option<&'static str> {
    Some(match field.replace(['_', '-'], "").to_lowercase().as_str() {
        "path" => {
            "a code is flat; spell the path as its segments, and give routes under `operations`"
        }
        "group" => "`source` names the domain, and `errorSets` groups codes for operations",
        "name" => "the code is the descriptor's only name",
        "codeprefix" => "write the whole code; its prefix is always its `source`",
        "errorsurface" | "surface" => {
            "list every surface under `surfaces`, as in `surfaces: [MOBILE_APP]`"
        }
        "message" | "text" => {
            "put the text in the locale files, under this descriptor's `messageKey`"
        }
        "numericcode" | "legacycode" | "errno" | "number" | "id" => {
            "a number that is on the wire is the error's `wireCode`"
        }
        "statuscode" | "httpstatus" => "write `status`, and give the catalog a `wire`",
        "args" | "context" | "params" => "list the public values under `messageArgContextKeys`",
        _ => return None,
    })
}
