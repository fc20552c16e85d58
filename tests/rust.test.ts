// The macro and the `rust` target, in crates outside the workspace.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { cargo, scratchCrate } from "./support/cargo.ts";
import { faultbook, root, writeFiles } from "./support/cli.ts";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

const entries = (action: string) => `errors:
  AUTH_FAILED: { source: AUTH, surfaces: [MOBILE_APP], action: ${action}, messageKey: failed }
`;
const messages = (text: string) => `api.error.fallback: Sorry.\nfailed: ${text}\n`;

function macroCrate(name: string): string {
  return scratchCrate(name, {
    "src/main.rs": `faultbook::catalog!("catalog/catalog.yaml");
fn main() { println!("action={}", ERROR_CATALOG[0].action); }
`,
    "catalog/catalog.yaml": `format: 1
name: Example
version: 1.0.0
sources: { AUTH: Sessions. }
errors: {}
include: [entries.yaml]
locales: { en: en.yaml }
targets: { openapi: { out: missing/out.json, base: missing/base.json } }
verify: { openapi: [missing/api.yaml], server: [missing] }
shipped: { MOBILE_APP: { "1.0": missing } }
`,
    "catalog/entries.yaml": entries("RETRY"),
    "catalog/en.yaml": messages("Failed."),
  });
}

test("the next build sees an edit to an included file or a locale file, and otherwise does nothing", () => {
  const crate = macroCrate("rerun");
  assert.match(cargo(crate, ["run"]), /action=RETRY/);
  assert.doesNotMatch(cargo(crate, ["build"]), /Compiling/);

  writeFiles(crate, { "catalog/entries.yaml": entries("FIX_REQUEST") });
  assert.match(cargo(crate, ["run"]), /action=FIX_REQUEST/);

  writeFiles(crate, { "catalog/en.yaml": messages("Failed for %s.") });
  assert.match(cargo(crate, ["build"], 101), /message-foreign-placeholder[^]*catalog\/en\.yaml:2:/);
});

test("the macro reports every error of the catalog, with its place and its fix", () => {
  const crate = macroCrate("findings");
  writeFiles(crate, { "catalog/entries.yaml": entries("RETYR"), "catalog/en.yaml": messages("Hello {name}.") });
  const output = cargo(crate, ["build"], 101);
  assert.match(output, /error\[reference-unknown\][^]*--> catalog\/entries\.yaml:2:[^]*did you mean `RETRY`/);
  assert.match(output, /error\[message-argument\]/);
  assert.match(output, /--> src\/main\.rs:1:21/);
});

test("the macro says where it looked for a missing catalog", () => {
  const crate = scratchCrate("missing", { "src/lib.rs": `faultbook::catalog!("../catalog.yaml");` });
  assert.match(cargo(crate, ["build"], 101), /cannot read `.*catalog\.yaml`[^]*relative to the crate's Cargo\.toml/);
});

test("a code, a set or an operation may have any name that Rust's prelude or the runtime has", () => {
  const codes = "STRING STR OPTION SOME NONE OK ERR RESULT VEC BOX INTO SIZED SELF STD RT ANY E NUMBER CONTEXT CATALOG PATH".split(" ");
  const each = (names: string[], entry: (name: string) => unknown) => Object.fromEntries(names.map((name) => [name, entry(name)]));
  const groups = codes.filter((code) => code !== "ANY").map((code) => code.toLowerCase());
  const catalog = (named: object) =>
    JSON.stringify({
      format: 1,
      name: "Names",
      version: "1.0.0",
      rules: { "code-prefix": "off", "surface-unreachable": "off" },
      sources: { API: "Everything." },
      contextKeys: { text: "string", count: "number" },
      errors: each(codes, (messageKey) => ({ source: "API", surfaces: [], action: "RETRY", messageKey, messageArgContextKeys: ["text", "count", "any"] })),
      ...named,
    });
  const crate = scratchCrate("names", {
    "src/lib.rs": `pub mod a { faultbook::catalog!("sets.json"); }\npub mod b { faultbook::catalog!("operations.json"); }`,
    "sets.json": catalog({ errorSets: each(groups, () => codes) }),
    "operations.json": catalog({ operations: each(groups, (id) => ({ route: `GET /${id}`, surfaces: [], errors: codes })) }),
  });
  cargo(crate, ["build"]);
});

test("the rust target is a module, an included file or a crate root that no tool finds fault with", () => {
  const fixture = join(root, "contracts-rs/tests/fixtures/awkward");
  const crate = scratchCrate("committed", {
    "catalog.yaml": read(fixture, "catalog.yaml").replace(/^targets:[^]*/m, "targets: { rust: { out: src/lib.rs } }"),
    "en.yaml": read(fixture, "en.yaml"),
    "src/bin/unused.rs": `#[path = "../lib.rs"]
mod as_module;
mod as_include { include!("../lib.rs"); }
mod as_macro { faultbook::catalog!("catalog.yaml"); }
fn main() {}
`,
  });
  faultbook(crate, ["generate"]);
  const generated = read(crate, "src/lib.rs");

  cargo(crate, ["clippy", "--", "-Dwarnings", "-Dclippy::pedantic", "-Dunreachable_pub", "-Dunused_qualifications"]);
  assert.match(cargo(crate, ["test", "--doc"]), /running 0 tests/);
  cargo(crate, ["fmt"]);
  cargo(crate, ["fmt", "--", "--config", "max_width=40,hard_tabs=true"]);
  assert.equal(read(crate, "src/lib.rs"), generated);
});
