//! Collects a package's files.

use std::path::Path;

use askama::Template;
use faultbook_model::Output;

pub(crate) struct Folder<'a> {
    root: &'a Path,
    pub outputs: Vec<Output>,
}

impl<'a> Folder<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, outputs: Vec::new() }
    }

    pub fn copy(&mut self, path: &str, body: &str) {
        // A checkout on Windows may have given the embedded files other line ends.
        self.add(path).extend(body.lines().flat_map(|line| [line, "\n"]));
    }

    pub fn render(&mut self, path: &str, template: &impl Template) {
        let text = self.add(path);
        template.render_into(text).expect("the templates only print, and a string takes anything");
        text.push('\n');
    }

    pub fn add(&mut self, path: &str) -> &mut String {
        &mut self.outputs.push_mut(Output { path: self.root.join(path), text: String::new() }).text
    }
}
