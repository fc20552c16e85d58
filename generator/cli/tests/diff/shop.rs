//! A catalog that tests edit as data, and a repository to keep it in.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Project, Run};

pub struct Shop {
    pub catalog: Value,
    pub english: Value,
}

impl Shop {
    pub fn new() -> Self {
        let catalog = json!({
            "format": 1, "name": "Shop", "version": "1.4.2",
            "sources": { "CART": "Carts.", "ORDER": "Orders." },
            "contextKeys": { "limit": "number" },
            "errors": {
                "CART_FULL": { "source": "CART", "surfaces": ["MOBILE_APP", "ADMIN_WEB"], "action": "FIX_REQUEST",
                    "messageKey": "full", "messageArgContextKeys": ["limit", "item"] },
                "ORDER_LOCKED": { "source": "ORDER", "surfaces": ["ADMIN_WEB"], "action": "RETRY", "messageKey": "locked" },
                "ORDER_UNKNOWN": { "source": "ORDER", "surfaces": ["SHARED_API"], "action": "FIX_REQUEST", "messageKey": "plain" },
                "ORDER_UNSIGNED": { "source": "ORDER", "surfaces": [], "action": "CONTACT_SUPPORT", "messageKey": "plain" },
            },
            "operations": {
                "addItem": { "route": "POST /carts/{id}", "surfaces": ["MOBILE_APP"], "errors": ["CART_FULL"],
                    "handles": { "CART_FULL": "Offer to check out." } },
                "editOrder": { "route": "PUT /orders/{id}", "surfaces": ["ADMIN_WEB"], "errors": ["CART_FULL", "ORDER_LOCKED"] },
            },
            "defaultLocale": "en",
            "locales": { "en": "en.json", "ko": "ko.json" },
            "rules": { "code-prefix": "off" },
        });
        let english = json!({
            "api.error.fallback": "Sorry.", "full": "The cart is full.", "locked": "Wait.", "plain": "No.",
        });
        Self { catalog, english }
    }

    pub fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }

    /// Sets the value at a path such as `errors/CART_FULL/action`. `null` removes it.
    pub fn set(&mut self, path: &str, value: Value) -> &mut Self {
        let (parents, key) = path.rsplit_once('/').unwrap_or(("", path));
        let parents = parents.split('/').filter(|name| !name.is_empty());
        let parent = parents.fold(&mut self.catalog, |node, name| &mut node[name]);
        match value {
            Value::Null => _ = parent.as_object_mut().unwrap().remove(key).unwrap(),
            value => parent[key] = value,
        }
        self
    }

    pub fn add_code(&mut self, code: &str, surface: &str, action: &str) -> &mut Self {
        let descriptor = json!({ "source": "CART", "surfaces": [surface], "action": action, "messageKey": "locked" });
        self.set(&format!("errors/{code}"), descriptor)
    }

    pub fn remove_cart_full(&mut self) -> &mut Self {
        self.set("errors/CART_FULL", Value::Null)
            .set("operations/addItem/errors", json!([]))
            .set("operations/addItem/handles", Value::Null)
            .set("operations/editOrder/errors", json!(["ORDER_LOCKED"]))
    }

    pub fn write(&self, project: &Project, folder: &str) {
        let pretty = |value| serde_json::to_string_pretty(value).unwrap();
        project.write(&format!("{folder}/catalog.yaml"), pretty(&self.catalog));
        project.write(&format!("{folder}/en.json"), pretty(&self.english));
        project.write(&format!("{folder}/ko.json"), r#"{ "locked": "기다려 주세요." }"#);
    }

    /// Runs `diff` from `old` to this catalog.
    pub fn since(&self, old: &Self, format: &str) -> Run {
        let project = Project::empty();
        old.write(&project, "old");
        self.write(&project, "catalog");
        project.run(&["diff", "--against", "old", "--format", format])
    }
}

/// Each change of a JSON report as `kind CODE SURFACE+SURFACE installed+build`.
pub fn changes(report: &Value) -> Vec<String> {
    let joined = |list: &Value| {
        let names: Vec<_> =
            list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
        if names.is_empty() { "-".to_owned() } else { names.join("+") }
    };
    let line = |change: &Value| {
        let (kind, code) =
            (change["kind"].as_str().unwrap(), change["code"].as_str().unwrap_or("-"));
        format!("{kind} {code} {} {}", joined(&change["surfaces"]), joined(&change["breaks"]))
    };
    report["changes"].as_array().unwrap().iter().map(line).collect()
}

/// Runs a script in `project`, where git knows nothing of this machine's settings.
pub fn shell(project: &Project, script: &str) -> Run {
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_faultbook")).parent().unwrap();
    let mut command = Command::new("bash");
    command.args(["-e", "-c", script]).current_dir(project.path("")).env_clear();
    command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    command.env("GIT_CONFIG_NOSYSTEM", "1");
    for role in ["AUTHOR", "COMMITTER"] {
        command
            .env(format!("GIT_{role}_NAME"), "Test")
            .env(format!("GIT_{role}_EMAIL"), "test@example.com");
    }
    Run::of(&mut command)
}

/// Commits all of `project` to its branch `main`, and tags the commit.
pub fn commit(project: &Project, tag: &str) {
    let script = format!(
        "test -d .git || git init -qb main; git add -A; git commit -qm {tag} --allow-empty; git tag {tag}"
    );
    shell(project, &script).exits(0);
}

#[track_caller]
pub fn assert_snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../../../snapshots/diff");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}
