//! The `catalog!` macro. Use it through the `faultbook` crate.

use std::{
    env,
    path::{Path, PathBuf},
};

use faultbook_model::{Colors, Disk, Files, Level, Loaded, Report, load_for_server};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, LitStr, parse_macro_input};

/// Expands to the types of the catalog at a path, which is relative to the crate's `Cargo.toml`.
#[proc_macro]
pub fn catalog(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let path = parse_macro_input!(input as LitStr);
    expand(&path).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(literal: &LitStr) -> syn::Result<TokenStream> {
    let fail = |message: String| Error::new(literal.span(), message);
    let crate_folder = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).ok_or_else(|| {
        fail("CARGO_MANIFEST_DIR is not set; without Cargo, use the `rust` target".into())
    })?;

    // Paths stay relative, so that findings name files as the user wrote them.
    let files = |path: &Path| Disk.read(&crate_folder.join(path));
    let path = PathBuf::from(literal.value());
    let Loaded { catalog, report } = load_for_server(&path, &files).map_err(|error| {
        let path = crate_folder.join(&path);
        let help = "the path is relative to the crate's Cargo.toml";
        fail(format!("cannot read `{}`: {error}\nhelp: {help}", path.display()))
    })?;
    let catalog = catalog.ok_or_else(|| fail(describe_errors(&report)))?;

    // proc-macro2 would lex the text a second time to check it, without optimization.
    let items = faultbook_rust::source_file(&catalog).parse::<proc_macro::TokenStream>();
    let items = TokenStream::from(items.map_err(|error| fail(error.to_string()))?);
    let inputs = report.sources.paths().map(|path| crate_folder.join(path).display().to_string());
    Ok(quote! {
        // Cargo builds the crate again when a file that it includes has changed.
        #(const _: &[u8] = ::core::include_bytes!(#inputs);)*
        // The generated modules name each other through `super`, which skips a function's body.
        mod __catalog {
            #items
        }
        #[allow(unreachable_pub, unused_imports, clippy::wildcard_imports)]
        pub use __catalog::*;
    })
}

/// Leaves out warnings, which a macro cannot report as such on stable Rust.
fn describe_errors(report: &Report) -> String {
    let errors = report.findings().into_iter().filter(|finding| finding.level == Level::Error);
    let rendered = errors.map(|finding| report.render(finding, Colors::Off));
    ["the catalog has errors".into()].into_iter().chain(rendered).collect::<Vec<_>>().join("\n\n")
}
