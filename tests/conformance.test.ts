import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Ajv2020 } from "ajv/dist/2020.js";

import { root } from "./support/cli.js";
import { generateFixture, loadClient } from "./support/typescript.js";

const folder = generateFixture("contracts-rs/tests/fixtures/awkward");
const client = loadClient(join(folder, "generated/typescript"));

const document = JSON.parse(readFileSync(join(folder, "generated/openapi.json"), "utf8")) as object;
// Strict mode, which refuses OpenAPI's own keywords, would also turn off the check for infinite numbers.
const matchesSchema = new Ajv2020({ strict: false, strictNumbers: true })
  .addSchema(document, "api")
  .compile({ $ref: "api#/components/schemas/ApiEnvelope" });

function rust(command: "write" | "read", input = ""): string[] {
  const args = ["run", "-q", "-p", "faultbook", "--all-features", "--example", "conformance", "--", command];
  return execFileSync("cargo", args, { cwd: root, input, encoding: "utf8" }).trimEnd().split("\n");
}

const written = rust("write");

/** JSON values as text, since some have no other spelling. Those that no server sends, such as `1e400`, are unspecified. */
const ODD_VALUES = [
  ...["null", "true", "false", "0", "-0", "1.0", "1e300", "9007199254740993", "[]", "{}", '["a"]', '{"a":1}'],
  ...['""', '"3"', '"constructor"', '"__proto__"', '"API_ERROR"', '"api_error"', '"API"', '"RETRY"'],
  '"req_123e4567-e89b-42d3-a456-426614174000"',
  '"req_123e4567-e89b-42d3-a456-426614174000\\n"',
  '"req_123E4567-E89B-42D3-A456-426614174000"',
  '"req_123e4567-e89b-12d3-a456-426614174000"',
  '"req_123e4567-e89b-42d3-c456-426614174000"',
];

/** Each text that differs from `value` in one place: a value replaced, or a key dropped, renamed, added or repeated. */
function mutations(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return ODD_VALUES;
  const entries = Object.entries(value);
  const members = entries.map(([key, member]) => `"${key}":${JSON.stringify(member)}`);
  const variants = [
    ...["extra", "__proto__", "data", "error"].map((key) => [...members, `"${key}":1`]),
    ...entries.flatMap(([key, member], i) => [
      members.toSpliced(i, 1),
      members.with(i, `"${key}_":${JSON.stringify(member)}`),
      [`"${key}":null`, ...members],
      [...members, `"${key}":null`],
      ...mutations(member).map((mutated) => members.with(i, `"${key}":${mutated}`)),
    ]),
  ];
  return [...ODD_VALUES, ...variants.map((variant) => `{${variant.join(",")}}`)];
}

test("all that Rust writes passes the guard and the schema, for every code", () => {
  const codes = new Set<string>();
  for (const body of written) {
    const result = client.readApiResult(200, body);
    assert.equal(result.type, "failure", body);
    assert.ok(client.isApiEnvelope(JSON.parse(body)) && matchesSchema(JSON.parse(body)), body);
    codes.add(result.error.error_code);
  }
  assert.deepEqual([...codes].sort(), Object.keys(client.API_ERROR_CODE));
});

test("an integer past 2^53 keeps its digits, and NaN is not null", () => {
  const shown = written.map((body) => client.readApiResult(200, body)).flatMap((result) => (result.type === "failure" ? Object.values(result.error.error_context) : []));
  assert.ok(shown.includes("9007199254740993") && shown.includes("NaN"));
});

test("the guard, the schema and the Rust reader agree on mutated payloads", () => {
  const perCode = new Map(written.map((body) => [/"error_code":"(\w+)"/.exec(body)?.[1], body]));
  const originals = [...perCode.values(), '{"ok":true,"data":null}'];
  const bodies = originals.flatMap((body) => mutations(JSON.parse(body)));
  for (const body of bodies) {
    const parsed: unknown = JSON.parse(body);
    assert.equal(client.isApiEnvelope(parsed), matchesSchema(parsed), body);
    if (client.readApiResult(200, body).type === "failure") assert.ok(matchesSchema(parsed), body);
  }

  const broken = originals.flatMap((body) => [body.slice(0, -1), `${body}x`, `\uFEFF${body}`, ` ${body}\r\n`, ""]);
  const responses = [
    ...[...bodies, ...broken].map((body) => ({ status: 200, body })),
    ...originals.flatMap((body) => [199, 204, 299, 300, 401, 500].map((status) => ({ status, body }))),
  ];
  const verdicts = rust("read", responses.map((response) => JSON.stringify(response)).join("\n"));
  responses.forEach(({ status, body }, i) => {
    assert.equal(verdicts[i], client.readApiResult(status, body).type, `${status} ${body}`);
  });
  assert.equal(new Set(verdicts).size, 4);
});
