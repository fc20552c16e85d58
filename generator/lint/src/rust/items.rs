//! Rust's items: which of them are tests, and which are exported.

use std::path::{Path, PathBuf};

use syn::{
    Attribute, Ident, Item, ItemMod, Meta, Token, UseTree, Variant, Visibility,
    punctuated::Punctuated,
    visit::{self, Visit},
};

use super::Walker;

impl Walker<'_, '_> {
    pub(super) fn item(&mut self, item: &Item) {
        let vocabulary = self.judge.vocabulary;
        let names_error = |variant: &Variant| vocabulary.names_error(&variant.ident.to_string());
        match item {
            Item::Mod(module) => return self.module(module),
            _ if is_test_only(attributes(item)) => return,
            Item::Fn(function) => {
                self.export(&function.vis, &function.sig.ident);
                return self.in_scope(|walker| walker.visit_item_fn(function));
            }
            Item::Const(constant) => {
                self.export(&constant.vis, &constant.ident);
                self.variables.bind(&constant.ident.to_string(), self.value(&constant.expr));
            }
            Item::Static(global) => self.export(&global.vis, &global.ident),
            // An `ErrorCode` that repeats none of the catalog's errors is about something else.
            Item::Enum(codes) if codes.variants.iter().any(names_error) => {
                self.export(&codes.vis, &codes.ident);
            }
            Item::Use(import) => self.renames(&import.vis, &import.tree),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    pub(super) fn export(&mut self, visibility: &Visibility, name: &Ident) {
        if !matches!(visibility, Visibility::Inherited) {
            self.judge.export(&name.to_string(), name);
        }
    }

    fn module(&mut self, module: &ItemMod) {
        self.module.push(module.ident.to_string());
        if is_test_only(&module.attrs) {
            self.judge.observed.test_modules.push(self.module.clone());
        } else {
            self.in_scope(|walker| walker.visit_item_mod(module));
        }
        self.module.pop();
    }

    fn renames(&mut self, visibility: &Visibility, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.renames(visibility, &path.tree),
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.renames(visibility, tree))
            }
            UseTree::Rename(renamed) => {
                self.export(visibility, &renamed.rename);
                // The new name is not followed, so an error that has one counts as raised.
                self.raise(&renamed.ident.clone().into());
            }
            UseTree::Name(_) | UseTree::Glob(_) => {}
        }
    }
}

/// The folder in which the modules that `file` declares have their files.
pub(super) fn module_folder(file: &Path) -> PathBuf {
    let owns_its_folder = ["lib.rs", "main.rs", "mod.rs"].iter().any(|name| file.ends_with(name));
    match file.parent() {
        Some(folder) if owns_its_folder => folder.to_owned(),
        _ => file.with_extension(""),
    }
}

/// Whether `attributes` hold `#[test]`, `#[tokio::test]` or a `cfg` that needs `test`.
pub(super) fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let is_test = |name: &Ident| name == "test" || name == "rstest" || name == "bench";
        attribute.path().segments.last().is_some_and(|last| is_test(&last.ident))
            || needs_test(&attribute.meta)
    })
}

fn needs_test(condition: &Meta) -> bool {
    match condition {
        Meta::Path(name) => name.is_ident("test"),
        Meta::List(list) if list.path.is_ident("cfg") || list.path.is_ident("all") => list
            .parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
            .is_ok_and(|conditions| conditions.iter().any(needs_test)),
        Meta::List(_) | Meta::NameValue(_) => false,
    }
}

fn attributes(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}
