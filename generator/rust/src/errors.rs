//! `ERROR_CATALOG` and the `errors` module: a descriptor and a struct for each code.

use std::fmt::{self, Formatter};

use faultbook_model::{
    ContextKey, ContextKind, Descriptor,
    markdown::code_span,
    names::{ANY_OPERATION, rust_field},
    words::{joined, quoted},
};

use crate::{Emitter, ITEM, module, text::literal};

impl Emitter<'_> {
    /// One table compiles in two thirds of the time that a constant for each error takes.
    pub fn error_catalog(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "\n/// Every error's descriptor, in the order of the codes.\n{ITEM}")?;
        writeln!(out, "pub static ERROR_CATALOG: &[::faultbook::ErrorDescriptor] = {{")?;
        writeln!(
            out,
            "    use ::faultbook::{{ContextKey, ContextKind, ErrorDescriptor}};\n    &["
        )?;
        self.catalog.errors.iter().try_for_each(|error| descriptor(out, error))?;
        writeln!(out, "    ]\n}};")
    }

    pub fn errors(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let without_own_code = self.catalog.without_own_code();
        module(out, "errors", "A struct for each code. Its fields are sent to the client.", |out| {
            writeln!(out, "    use super::operations;")?;
            for (error, name) in self.catalog.errors.iter().zip(&self.error_types) {
                self.error_struct(out, error, name)?;
                error_impl(out, error, name, !without_own_code.contains(error.code.as_str()))?;
            }
            Ok(())
        })
    }

    fn error_struct(&self, out: &mut Formatter<'_>, error: &Descriptor, name: &str) -> fmt::Result {
        write!(out, "\n    /// `{}`, with the action `{}`", error.code, error.action)?;
        match self.catalog.default_message(error) {
            Some(message) => writeln!(out, ": {}", code_span(&message.source))?,
            None => writeln!(out, ".")?,
        }
        if error.context.is_empty() {
            return writeln!(out, "    pub struct {name};");
        }
        writeln!(out, "    pub struct {name} {{")?;
        for key in &error.context {
            writeln!(out, "        /// Sent as `{}`.", key.name)?;
            writeln!(out, "        pub {}: {},", rust_field(&key.name), field_type(key))?;
        }
        writeln!(out, "    }}")
    }
}

fn descriptor(out: &mut Formatter<'_>, error: &Descriptor) -> fmt::Result {
    let Descriptor { code, source, action, .. } = error;
    let surfaces = joined(error.surfaces.listed.iter().map(|surface| quoted(surface)), ", ");
    let message_key = literal(&error.message_key);
    let keys = joined(error.context.iter().map(context_key), ", ");
    writeln!(
        out,
        r#"        ErrorDescriptor {{
            code: "{code}",
            source: "{source}",
            surfaces: &[{surfaces}],
            action: "{action}",
            message_key: {message_key},
            context: &[{keys}],
        }},"#
    )
}

fn error_impl(
    out: &mut Formatter<'_>,
    error: &Descriptor,
    name: &str,
    has_own_code: bool,
) -> fmt::Result {
    writeln!(
        out,
        r#"    impl rt::CatalogError for {name} {{
        type Catalog = operations::{ANY_OPERATION};
        const KEY: &str = "{}";"#,
        error.code
    )?;
    if !has_own_code {
        writeln!(out, "        const HAS_OWN_CODE: bool = false;")?;
    }
    if !error.context.is_empty() {
        // `inline` defers code generation to the crates that raise the error.
        let values = joined(
            error.context.iter().map(|key| format!("self.{}.into()", rust_field(&key.name))),
            ", ",
        );
        writeln!(
            out,
            "        #[inline]
        fn into_context(self) -> rt::Context {{
            rt::context([{values}])
        }}"
        )?;
    }
    writeln!(out, "    }}")
}

/// An error may have taken the name `String`, so even those types have their whole paths.
fn field_type(key: &ContextKey) -> String {
    let held = match key.kind {
        ContextKind::String => "::std::string::String",
        ContextKind::Number => "rt::Number",
        ContextKind::Either => "rt::ContextValue",
        ContextKind::Boolean => "bool",
        ContextKind::Strings => "::std::vec::Vec<::std::string::String>",
    };
    if key.is_optional { format!("::std::option::Option<{held}>") } else { held.to_owned() }
}

fn context_key(ContextKey { name, kind, is_optional }: &ContextKey) -> String {
    format!(
        r#"ContextKey {{ name: "{name}", kind: ContextKind::{kind:?}, is_optional: {is_optional} }}"#
    )
}
