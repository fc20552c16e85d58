//! The prefix that a document's servers put before all of its paths.

use std::cmp::Reverse;

use faultbook_model::yaml::Node;

use super::Document;

impl Document {
    /// `path` without the prefix of all paths, which a catalog's route may or may not spell out.
    pub(crate) fn below_prefix<'p>(&self, path: &'p str) -> &'p str {
        let below =
            |prefix: &String| path.strip_prefix(prefix).filter(|rest| rest.starts_with('/'));
        self.prefixes.iter().find_map(below).unwrap_or(path)
    }

    /// `basePath`, or the paths that the first server can have.
    pub(super) fn read_prefixes(&self) -> Vec<String> {
        let server = self.get(self.root(), "servers").and_then(|servers| servers.items().first());
        let mut prefixes = match self.root().get("basePath").and_then(Node::as_str) {
            Some(path) => vec![path.to_owned()],
            None => server.and_then(urls).into_iter().flatten().filter_map(path_of).collect(),
        };
        prefixes.iter_mut().for_each(|it| it.truncate(it.trim_end_matches('/').len()));
        prefixes.retain(|prefix| !prefix.is_empty());
        prefixes.sort_by_key(|prefix| Reverse(prefix.len()));
        prefixes
    }
}

/// The URL of `server` as written, with its variables' defaults, and with each other listed value.
fn urls(server: &Node) -> Option<Vec<String>> {
    let written = server.get("url")?.as_str()?;
    let filled = |chosen: Option<(&str, &str)>| {
        let value = |name: &str| match chosen {
            Some((variable, value)) if variable == name => Some(value),
            _ => server.get("variables")?.get(name)?.get("default")?.as_str(),
        };
        let pieces = written.split(['{', '}']).enumerate();
        pieces.map(|(at, it)| if at % 2 == 0 { it } else { value(it).unwrap_or(it) }).collect()
    };
    let others = server.entries_at("variables").iter().flat_map(|variable| {
        let values = variable.value.items_at("enum").iter().filter_map(Node::as_str);
        values.map(|value| filled(Some((&variable.key, value))))
    });
    Some([written.to_owned(), filled(None)].into_iter().chain(others).collect())
}

fn path_of(url: String) -> Option<String> {
    let from_host = url.split_once("//").map_or(&*url, |(_, rest)| rest);
    Some(from_host[from_host.find('/')?..].to_owned())
}
