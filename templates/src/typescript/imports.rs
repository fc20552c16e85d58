//! How the sources import each other. Templates write `./x.js`, which not every tool resolves.

use faultbook_model::{Output, Target};

/// Gives every import the ending that the target's `importExtension` asks for.
pub(super) fn respell(outputs: &mut [Output], target: &Target) {
    let extension = match target.option("importExtension") {
        Some("ts") => ".ts",
        Some("none") => "",
        _ => return,
    };
    for Output { text, .. } in outputs {
        let pieces = text.split_inclusive('\n').flat_map(|line| match before_extension(line) {
            Some(start) => [start, extension, "\";\n"],
            None => [line, "", ""],
        });
        *text = pieces.collect();
    }
}

/// `line` up to the `.js` of its relative import. In a catalog's text, that quote would be escaped.
fn before_extension(line: &str) -> Option<&str> {
    let is_statement = ["import ", "export ", "} from "].iter().any(|it| line.starts_with(it));
    line.strip_suffix(".js\";\n").filter(|start| is_statement && start.contains(" from \"."))
}
