import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { cargo, cargoEnvironment, scratchCrate } from "./cargo.js";
import { root } from "./cli.js";
import { type Response, type ResponseCase, type SentError, textOf, type WireCase } from "./wires.js";

/** Every failure that the runner writes has this as a private value and as its cause. */
export const SECRET = "hunter2";

const NAME = "conformance";

const literal = (text: string) => `"${text.replace(/[^\w ]/gu, (c) => `\\u{${(c.codePointAt(0) ?? 0).toString(16)}}`)}"`;
const typeName = (code: string) => code.toLowerCase().replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());

function value(given: unknown): string {
  if (typeof given === "string") return `${literal(given)}.into()`;
  if (typeof given === "number") return `(${given.toExponential()}_f64).try_into().unwrap()`;
  return Array.isArray(given) ? `vec![${given.map(value).join(", ")}]` : String(given);
}

function errorStruct({ errors }: WireCase, { code, context = {} }: SentError): string {
  const fields = (errors[code]?.messageArgContextKeys ?? []).map((key) => {
    const name = key.replace("?", "");
    const given = context[name];
    const field = name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    return `${field}: ${name === key ? value(given) : given === undefined ? "None" : `Some(${value(given)})`}`;
  });
  return `errors::${typeName(code)} { ${fields.join(", ")} }`;
}

function response(wire: WireCase, { sends, status }: ResponseCase): string[] {
  if (!sends) return [];
  if ("data" in sends) {
    return [`WIRE.success(${status}, &${literal(JSON.stringify(sends.data))}.parse::<serde_json::Value>().unwrap(), "/").unwrap()`];
  }
  const calls = [
    `with_private("secret", "${SECRET}").with_cause(std::io::Error::other("${SECRET}"))`,
    ...(sends.retryAfter === undefined ? [] : [`with_retry_after(std::time::Duration::from_millis(${sends.retryAfter * 1000}))`]),
    ...(sends.fields ?? []).map((field) => `with_field(${literal(field.pointer)}, ${errorStruct(wire, field)})`),
  ];
  return [`faultbook::Failure::<operations::Call>::from(${errorStruct(wire, sends)}).${calls.join(".")}.into_error_data().to_response("/")`];
}

/** Compiles the Rust that was generated in each `folder`, with code that raises what each case `sends`. */
export function rustRunner(wires: (WireCase & { folder: string })[]) {
  const modules = wires.map(
    (wire, index) => `mod wire${index} {
      include!(${literal(join(wire.folder, "errors.rs"))});
      pub fn responses() -> Vec<faultbook::WireResponse> {
        vec![${wire.responses.flatMap((it) => response(wire, it)).join(",\n")}]
      }
    }`,
  );
  const table = `static WIRES: &[Wire] = &[${wires.map((_, index) => `(&wire${index}::WIRE, wire${index}::responses)`).join(", ")}];`;
  const main = [readFileSync(join(root, "tests/conformance/rust/runner.rs"), "utf8"), ...modules, table].join("\n");
  cargo(scratchCrate(NAME, { "src/main.rs": main }, 'serde_json = "1"'), ["build"]);

  const run = (command: string, input = ""): unknown[] => {
    const output = execFileSync(join(cargoEnvironment.CARGO_TARGET_DIR, "debug", NAME), [command], { input, encoding: "utf8", maxBuffer: 1 << 30 });
    return output.trimEnd().split("\n").map((line): unknown => JSON.parse(line));
  };
  return {
    /** For each wire, the responses of the cases that have `sends`. */
    written: run("write") as (Required<Omit<Response, "body">>)[][],
    read: (wire: number, responses: Response[]) =>
      run("read", responses.map((it) => JSON.stringify([wire, it.status, it.headers ?? {}, textOf(it)])).join("\n")),
  };
}
