use std::{collections::BTreeMap, io, path::Path};

use faultbook_model::{Catalog, Colors, Files, Level, Report};
use faultbook_openapi::Document;
use serde_json::Value;

pub const CATALOG: &str = include_str!("fixtures/catalog.yaml");

/// A catalog and the files around it.
pub struct Project(BTreeMap<String, String>);

impl Files for Project {
    fn read(&self, path: &Path) -> io::Result<String> {
        let file = self.0.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| text.clone()).ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Project {
    pub fn new(catalog: impl Into<String>) -> Self {
        Self(BTreeMap::new()).with("catalog.yaml", catalog)
    }

    /// The shop's catalog, with more top-level sections.
    pub fn shop(sections: &str) -> Self {
        Self::new(format!("{CATALOG}{sections}\n"))
    }

    /// The shop's catalog, verifying `document` as `api.yaml`.
    pub fn verifying(document: impl Into<String>) -> Self {
        Self::shop("verify: { openapi: [api.yaml] }").with("api.yaml", document)
    }

    pub fn with(mut self, path: &str, text: impl Into<String>) -> Self {
        self.0.insert(path.into(), text.into());
        self
    }

    pub fn load(&self) -> (Catalog, Report) {
        let loaded = faultbook_model::load(Path::new("catalog.yaml"), self).unwrap();
        assert!(!loaded.report.has(Level::Warn), "{}", render(&loaded.report));
        (loaded.catalog.unwrap(), loaded.report)
    }

    /// The output's text, or the findings that kept it from being written.
    pub fn try_emit(&self) -> Result<String, String> {
        let (catalog, mut report) = self.load();
        let target = &catalog.settings.targets[0];
        let base = target
            .document
            .as_ref()
            .map(|path| Document::load(path, self, &mut report).ok_or_else(|| render(&report)));
        let mut outputs = faultbook_openapi::emit(&catalog, target, base.transpose()?.as_ref())
            .map_err(|findings| {
                report.extend(findings);
                render(&report)
            })?;
        Ok(outputs.remove(0).text)
    }

    pub fn emit(&self) -> String {
        self.try_emit().unwrap_or_else(|findings| panic!("{findings}"))
    }

    /// The output as an independent reader sees it.
    pub fn emit_value(&self) -> Value {
        yaml(&self.emit())
    }

    pub fn verify(&self) -> Report {
        let (catalog, mut report) = self.load();
        faultbook_openapi::verify(&catalog, self, &mut report);
        report
    }

    /// The findings about the base of the first target.
    pub fn verify_base(&self) -> Report {
        let (catalog, mut report) = self.load();
        let path = catalog.settings.targets[0].document.as_ref().unwrap();
        let base = Document::load(path, self, &mut report).unwrap();
        faultbook_openapi::verify_base(&catalog, &base, &mut report);
        report
    }

    /// Asserts that exactly the lines that end in `# wrong` have findings, and returns those.
    #[track_caller]
    pub fn findings_at_marks(&self) -> String {
        let report = self.verify();
        let places =
            report.findings().into_iter().map(|finding| report.sources.locate(finding.span));
        let mut found: Vec<_> = places.map(|place| (place.path, place.line)).collect();
        found.sort();
        let marked: Vec<_> = self
            .0
            .iter()
            .flat_map(|(path, text)| {
                let lines = (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("# wrong"));
                lines.map(move |(number, _)| (Path::new(path), number))
            })
            .collect();
        assert_eq!(found, marked, "{}", render(&report));
        render(&report).replace(" # wrong", "")
    }

    #[track_caller]
    pub fn assert_clean(&self) {
        assert_eq!(render(&self.verify()), "");
    }
}

pub fn render(report: &Report) -> String {
    let findings = report.findings().into_iter().map(|finding| report.render(finding, Colors::Off));
    findings.collect::<Vec<_>>().join("\n\n")
}

pub fn yaml(text: &str) -> Value {
    serde_yaml::from_str(text).unwrap()
}

/// A document of `version` that has nothing but `schemas`, which is given unindented.
pub fn schemas(version: &str, schemas: &str) -> String {
    format!("openapi: {version}\ncomponents:\n  schemas:{}", schemas.replace('\n', "\n    "))
}

#[track_caller]
pub fn snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../../../snapshots/openapi",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}
