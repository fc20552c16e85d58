//! Says which catalog a file belongs to.

use std::path::{Path, PathBuf};

use faultbook_model::{
    Catalog, Sources, Target,
    checkout::{real_path, repositories},
    resolve_path,
    target::Out,
};

use crate::marker::{Address, Marker};

/// One target of the catalog that is being generated.
pub(crate) struct Writer<'a> {
    pub target: &'a Target,
    catalog_name: &'a str,
    /// The catalog's main file, from the root and through no linked folder.
    catalog_path: PathBuf,
    /// The root of each git repository that holds the catalog, innermost first.
    repositories: Vec<PathBuf>,
}

/// Who wrote a file at the place where it is now.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    /// A person, who may have started from a copy of an output.
    Person,
    ThisCatalog,
    /// Another catalog, as a message names it.
    OtherCatalog(String),
    /// A catalog that is no longer at this path, as when this one has moved.
    MissingCatalog(PathBuf),
    /// Faultbook 0.1.0, for any catalog and at any path.
    Unnamed,
}

impl<'a> Writer<'a> {
    pub fn new(catalog: &'a Catalog, target: &'a Target, sources: &Sources) -> Self {
        let main_file = sources.path(target.out.span.file);
        let folder = real_path(main_file.parent().unwrap_or(main_file));
        Self {
            target,
            catalog_name: &catalog.name,
            repositories: repositories(&folder).map(Path::to_owned).collect(),
            catalog_path: folder.join(main_file.file_name().unwrap_or_default()),
        }
    }

    /// The marker for this target's output at `path`, which leads to `real_path`.
    pub fn marker(&self, path: &Path, real_path: &Path) -> Marker {
        let catalog = Some(self.address_from(real_path));
        Marker { kind: self.target.kind, catalog, name: self.name_of(path) }
    }

    /// Who wrote the file at `path`, which leads to `real_path` and carries `marker`.
    pub fn owner(&self, path: &Path, real_path: &Path, marker: &Marker) -> Owner {
        let owner = match &marker.catalog {
            None => return Owner::Unnamed,
            Some(Address::Relative(way)) => self.catalog_at(resolve_path(real_path, way)),
            Some(Address::InRepository { name, path }) => {
                if name == self.catalog_name && self.catalog_path.ends_with(path) {
                    Owner::ThisCatalog
                } else {
                    Owner::OtherCatalog(format!("`{name}` in another repository"))
                }
            }
        };
        let is_copy = marker.name != self.name_of(path);
        if is_copy && !matches!(owner, Owner::OtherCatalog(_)) { Owner::Person } else { owner }
    }

    fn catalog_at(&self, path: PathBuf) -> Owner {
        if real_path(&path) == real_path(&self.catalog_path) {
            Owner::ThisCatalog
        } else if path.try_exists().is_ok_and(|exists| !exists) {
            Owner::MissingCatalog(path)
        } else {
            let shown = way(&real_path(Path::new(".")), &path);
            Owner::OtherCatalog(format!("`{shown}`"))
        }
    }

    fn address_from(&self, output: &Path) -> Address {
        match self.repositories.first() {
            // The way in from outside has the name of the clone's folder, which differs between machines.
            Some(root) if !self.repositories.iter().any(|root| output.starts_with(root)) => {
                let (name, path) = (self.catalog_name.to_owned(), way(root, &self.catalog_path));
                Address::InRepository { name, path }
            }
            _ => Address::Relative(way(output.parent().unwrap_or(output), &self.catalog_path)),
        }
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        matches!(self.target.kind.info().out, Out::Folder(_)).then(|| way(&self.target.out, path))
    }
}

/// The way from `folder` to `path`, with `/` on every system.
fn way(folder: &Path, path: &Path) -> String {
    let shared = folder.iter().zip(path).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let down = path.iter().skip(shared).map(|name| name.to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}
