//! Checks that a discriminator on `error_code` maps each code to a schema that has it.

use faultbook_model::{
    wire::envelope,
    yaml::{Entry, Node},
};
use foldhash::HashSet;

use super::{Verifier, findings::drift};
use crate::schema::Question;

impl<'a> Verifier<'a, '_> {
    pub fn check_discriminator(&mut self, schema: &'a Node) {
        let Some(discriminator) = schema.get("discriminator") else { return };
        let property = discriminator.get("propertyName").and_then(Node::as_str);
        let Some(mapping) =
            discriminator.get("mapping").filter(|_| property == Some(envelope::CODE))
        else {
            return;
        };
        for entry in mapping.entries() {
            if self.descriptor(&entry.key, entry.key.span).is_some() {
                self.check_mapped(schema, entry);
            }
        }
        let mapped: HashSet<_> = mapping.entries().iter().map(|entry| entry.key.as_str()).collect();
        for variant in schema.items_at("oneOf").iter().chain(schema.items_at("anyOf")) {
            // Without an entry, a discriminator looks for the schema that is named as the code.
            let name = self.schemas.document.referent(variant).map(|referent| referent.name);
            let Some((code, site)) =
                self.schemas.ask(variant, Question::Codes).and_then(|codes| codes.only())
            else {
                continue;
            };
            if !mapped.contains(code)
                && name != Some(code)
                && self.catalog.find_error(code).is_some()
            {
                let finding = drift(site, format!("the discriminator's mapping lacks `{code}`"));
                self.report
                    .add(finding.with_help(format!("map `{code}` to this schema")).about(code));
            }
        }
    }

    fn check_mapped(&mut self, schema: &'a Node, Entry { key: code, value: reference }: &'a Entry) {
        let finding = match self.schemas.document.follow(reference) {
            None => {
                drift(reference.span, format!("`{code}` is mapped to a schema that does not exist"))
                    .with_help(
                        "give the name of a schema under `components`, or a reference to one",
                    )
            }
            Some(variant) if self.schemas.rules_out(variant.node, code) => drift(
                reference.span,
                format!("`{code}` is mapped to a schema that does not have it"),
            )
            .with_help(format!("map it to the schema whose `{}` is `{code}`", envelope::CODE)),
            Some(_) if self.schemas.rules_out(schema, code) => {
                drift(code.span, format!("`{code}` is mapped, but is none of the alternatives"))
                    .with_help("add its schema to the `oneOf`, or remove this entry")
            }
            Some(_) => return,
        };
        self.report.add(finding.about(code.as_str()));
    }
}
