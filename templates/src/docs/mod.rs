//! The reference pages: one HTML page to search, and Markdown for the repository.

mod markdown;
mod page;
mod wording;

use std::path::Path;

use askama::Template;
use faultbook_model::{Catalog, Output, Target};

/// The `docs` target's files, all directly in the folder `out`.
pub fn emit(catalog: &Catalog, target: &Target) -> Vec<Output> {
    let (senders, out) = (catalog.senders(), &target.out);
    let mut outputs = vec![render(&page::Page::new(catalog, &senders), out, "index.html")];
    outputs.extend(markdown::emit(catalog, &senders, out));
    outputs
}

fn render(template: &impl Template, folder: &Path, name: &str) -> Output {
    let mut text = template.render().expect("no value in a reference page fails to print");
    text.truncate(text.trim_end().len());
    text.push('\n');
    Output { path: folder.join(name), text }
}
