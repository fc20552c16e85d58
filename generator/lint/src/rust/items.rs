//! Rust's items: which of them are tests, and which are exported.

use std::path::{Path, PathBuf};

use syn::{
    Attribute, Expr, Ident, Item, ItemMod, Meta, Stmt, Token, UseTree, Variant, Visibility,
    punctuated::Punctuated,
    visit::{self, Visit},
};

use super::Walker;
use crate::{judge::Place, naming};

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
            Item::Use(import) => self.import(&import.vis, &import.tree),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    pub(super) fn export(&mut self, visibility: &Visibility, name: &Ident) {
        if !matches!(visibility, Visibility::Inherited) {
            self.judge.export(&name.to_string(), name);
        }
    }

    /// Whether `private` may be Faultbook's hidden module. Many other crates have one of that name.
    pub(super) fn may_be_back_door(&self, private: &Ident) -> bool {
        let before = &self.text[..private.bytes().start];
        let is_in_path = |c: char| c.is_alphanumeric() || matches!(c, '_' | ':' | '$');
        let path = &before[before.trim_end_matches(is_in_path).len()..];
        match path.split("::").find(|name| !name.is_empty()) {
            None => !before.ends_with("mod "),
            Some("crate" | "self" | "super") => true,
            Some(root) => {
                path.contains("faultbook")
                    || path.contains("contract")
                    || self.runtime_names.iter().any(|name| name == root)
            }
        }
    }

    fn module(&mut self, module: &ItemMod) {
        self.module.push(module.ident.to_string());
        if is_test_only(&module.attrs) {
            self.judge.observed.test_modules.push(self.module.clone());
        } else {
            let vocabulary = self.judge.vocabulary;
            let names_error = |item: &Item| matches!(item, Item::Const(code) if vocabulary.names_error(&code.ident.to_string()));
            // A module of constants is Rust's table; an `error_codes` of others is about something else.
            if module.ident.to_string().starts_with(char::is_uppercase)
                || module.content.iter().flat_map(|(_, items)| items).any(names_error)
            {
                self.export(&module.vis, &module.ident);
            }
            self.in_scope(|walker| walker.visit_item_mod(module));
        }
        self.module.pop();
    }

    fn import(&mut self, visibility: &Visibility, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.import(visibility, &path.tree),
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.import(visibility, tree))
            }
            UseTree::Rename(renamed) => {
                self.export(visibility, &renamed.rename);
                if renamed.ident == "faultbook" {
                    self.runtime_names.push(renamed.rename.to_string());
                }
                // The new name is not followed, so an error that has one counts as raised.
                self.raise(&renamed.ident.clone().into());
            }
            UseTree::Name(name) if !naming::is_pascal_case(&name.ident.to_string()) => {
                self.export(visibility, &name.ident);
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

/// An item is left to [`Walker::item`], which also notes the files of a test module.
pub(super) fn statement_attributes(statement: &Stmt) -> &[Attribute] {
    match statement {
        Stmt::Local(local) => &local.attrs,
        Stmt::Macro(call) => &call.attrs,
        Stmt::Expr(Expr::Block(block), _) => &block.attrs,
        Stmt::Expr(Expr::Call(call), _) => &call.attrs,
        Stmt::Expr(Expr::If(branch), _) => &branch.attrs,
        Stmt::Expr(Expr::MethodCall(call), _) => &call.attrs,
        Stmt::Expr(..) | Stmt::Item(_) => &[],
    }
}
