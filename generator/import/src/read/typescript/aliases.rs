//! The `paths` and `baseUrl` of the nearest `tsconfig.json`.

use std::path::{Path, PathBuf};

use faultbook_model::{Files, resolve_path};
use foldhash::HashSet;
use serde_json::Value;

const CONFIG_NAMES: [&str; 2] = ["tsconfig.json", "jsconfig.json"];

/// A relative path does not show how many folders are above it.
const MAX_FOLDERS_UP: usize = 32;

#[derive(Default)]
pub(super) struct Aliases {
    base_url: Option<PathBuf>,
    /// The value of `paths`, with the file that has it.
    paths: Option<(Value, PathBuf)>,
}

impl Aliases {
    pub fn for_file(file: &Path, files: &dyn Files) -> Self {
        let folders = (0..MAX_FOLDERS_UP).map(|up| "../".repeat(up));
        let mut configs = folders
            .flat_map(|up| CONFIG_NAMES.map(|name| resolve_path(file, format!("{up}{name}"))));
        let mut pending = Vec::from_iter(configs.find(|path| files.read(path).is_ok()));

        let (mut aliases, mut seen) = (Self::default(), HashSet::default());
        while let Some(path) = pending.pop() {
            let Some(config) = parse(&path, files).filter(|_| seen.insert(path.clone())) else {
                continue;
            };
            let options = &config["compilerOptions"];
            if let Some(base_url) = options["baseUrl"].as_str() {
                aliases.base_url.get_or_insert(resolve_path(&path, base_url));
            }
            if options["paths"].is_object() {
                aliases.paths.get_or_insert((options["paths"].clone(), path.clone()));
            }
            // Vite's projects keep their options in a referenced file. The last `extends` counts most.
            let referenced = one_or_many(&config["references"]).iter().map(|it| &it["path"]);
            let others =
                referenced.chain(one_or_many(&config["extends"])).filter_map(Value::as_str);
            pending.extend(others.map(|other| config_path(&path, other)));
        }
        aliases
    }

    /// The paths that `specifier` may stand for, the likeliest first.
    pub fn expand(&self, specifier: &str) -> Vec<PathBuf> {
        let mut found = Vec::new();
        if let Some((Value::Object(paths), config)) = &self.paths {
            let fitting =
                paths.iter().filter_map(|(pattern, targets)| match pattern.split_once('*') {
                    Some((before, after)) => Some((
                        before.len(),
                        specifier.strip_prefix(before)?.strip_suffix(after)?,
                        targets,
                    )),
                    None => (pattern == specifier).then_some((usize::MAX, "", targets)),
                });
            if let Some((_, rest, targets)) = fitting.max_by_key(|(length, ..)| *length) {
                let from =
                    self.base_url.as_ref().map_or(config.clone(), |url| url.join(CONFIG_NAMES[0]));
                let targets = one_or_many(targets).iter().filter_map(Value::as_str);
                found.extend(targets.map(|target| resolve_path(&from, target.replace('*', rest))));
            }
        }
        found.extend(self.base_url.iter().map(|url| url.join(specifier)));
        found
    }
}

fn parse(path: &Path, files: &dyn Files) -> Option<Value> {
    let text = files.read(path).ok()?;
    jsonc_parser::parse_to_serde_value(text.trim_start_matches('\u{feff}'), &Default::default())
        .ok()
}

fn config_path(from: &Path, name: &str) -> PathBuf {
    let folder = if name.starts_with(['.', '/']) { "" } else { "node_modules/" };
    let ending = if name.ends_with(".json") { "" } else { ".json" };
    resolve_path(from, format!("{folder}{name}{ending}"))
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
