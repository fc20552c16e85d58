//! A clean catalog that each test edits in one way.

use std::{collections::BTreeMap, io, path::Path};

use faultbook_model::{Catalog, Colors, Loaded};

const CATALOG: &str = "\
format: 1
name: Shop
version: 1.0.0
sources:
  AUTH: Signing in.
  ORDER: Orders.
contextKeys:
  limit: number
errors:
  AUTH_EXPIRED:
    source: AUTH
    surfaces: [SHARED_API]
    action: LOGIN_REQUIRED
    messageKey: auth.expired
  ORDER_TOO_LARGE:
    source: ORDER
    surfaces: [MOBILE_APP]
    action: FIX_REQUEST
    messageKey: order.too_large
    messageArgContextKeys: [limit]
errorSets:
  signedIn: [AUTH_EXPIRED]
operations:
  placeOrder:
    route: POST /orders
    surfaces: [MOBILE_APP]
    errors: [signedIn, ORDER_TOO_LARGE]
defaultLocale: en
locales:
  en: en.yaml
  ko: ko.yaml
";

const ENGLISH: &str = "\
api.error.fallback: Something went wrong.
auth.expired: Please sign in again.
order.too_large: Order at most {limit}.
";

const KOREAN: &str = "\
api:
  error:
    fallback: 문제가 생겼어요.
auth:
  expired: 다시 로그인해 주세요.
order:
  too_large: 최대 {limit}개까지 주문할 수 있어요.
";

#[derive(Clone)]
pub struct Fixture(pub BTreeMap<String, String>);

pub fn shop() -> Fixture {
    Fixture(BTreeMap::new())
        .file("catalog.yaml", CATALOG)
        .file("en.yaml", ENGLISH)
        .file("ko.yaml", KOREAN)
}

impl Fixture {
    pub fn file(mut self, name: &str, text: &str) -> Self {
        self.0.insert(name.into(), text.into());
        self
    }

    /// Replaces `old` wherever it stands, in every file.
    #[track_caller]
    pub fn edit(mut self, old: &str, new: &str) -> Self {
        assert!(self.0.values().any(|text| text.contains(old)), "no file holds {old:?}");
        self.0.values_mut().for_each(|text| *text = text.replace(old, new));
        self
    }

    /// Adds a line to the main file.
    pub fn with(mut self, section: &str) -> Self {
        self.0.entry("catalog.yaml".into()).and_modify(|text| *text += &format!("{section}\n"));
        self
    }

    pub fn load(&self) -> Loaded {
        let read = |path: &Path| {
            let name = path.to_str().unwrap().replace('\\', "/");
            self.0.get(&name).cloned().ok_or(io::ErrorKind::NotFound.into())
        };
        faultbook_model::load(Path::new("catalog.yaml"), &read).unwrap()
    }

    pub fn rules(&self) -> Vec<&'static str> {
        self.load().report.findings().iter().map(|finding| finding.rule.info().id).collect()
    }

    pub fn diagnostics(&self) -> String {
        let report = self.load().report;
        report
            .findings()
            .iter()
            .map(|finding| report.render(finding, Colors::Off) + "\n\n")
            .collect()
    }

    /// The catalog, which must have no finding at all.
    #[track_caller]
    pub fn clean(&self) -> Catalog {
        assert_eq!(self.diagnostics(), "");
        self.load().catalog.unwrap()
    }

    /// Holds that only `rule` is broken, and that its diagnostics are the snapshot `name`.
    #[track_caller]
    pub fn breaks(&self, rule: &str, name: &str) {
        let mut rules = self.rules();
        rules.dedup();
        assert_eq!(rules, [rule], "{}", self.diagnostics());
        self.snapshot(name);
    }

    pub fn snapshot(&self, name: &str) {
        insta::with_settings!({
            snapshot_path => "../../../../snapshots/diagnostics",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(name, self.diagnostics()) });
    }
}
