import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Ajv2020 } from "ajv/dist/2020.js";

import { faultbook } from "./support/cli.js";
import { randomWire } from "./support/random-wires.js";
import { rustRunner, SECRET } from "./support/rust-runner.js";
import { loadClient, sourcesOf, typeErrors, type WireError } from "./support/typescript.js";
import { catalogFolder, type Response, type SentError, textOf, type WireCase, WIRES } from "./support/wires.js";

const ROUNDS = Number(process.env["ROUNDS"] ?? 80);

function generated(wire: WireCase, exits: number[]) {
  const folder = catalogFolder(wire);
  faultbook(folder, ["generate"], exits);
  return existsSync(join(folder, "errors.rs")) ? [{ ...wire, folder, client: loadClient(join(folder, "typescript")) }] : [];
}

const known = WIRES.flatMap((wire) => generated(wire, [0]));
const accepted = Array.from({ length: ROUNDS }, (_, round) => randomWire(`round ${round}`)).flatMap((wire) => generated(wire, [0, 1]));
const all = [...known, ...accepted];
const rust = rustRunner(all);

type Generated = (typeof all)[number];
type Written = Required<Omit<Response, "text">>;

/** What each language makes of `responses`, once they are seen to agree. */
function read(wire: Generated, responses: Response[]) {
  const results = responses.map((it) => wire.client.readApiResult(it.status, textOf(it), it.headers));
  rust.read(all.indexOf(wire), responses).forEach((result, index) => {
    assert.deepEqual(result, results[index], `Rust and TypeScript differ on ${JSON.stringify([wire.wire, responses[index], result, results[index]])}`);
  });
  return results;
}

/** Each case that `sends`, with what Rust wrote for it under the sample request id and time. */
function written(wire: Generated) {
  return wire.responses.flatMap((it) => (it.sends ? { ...it, sends: it.sends } : [])).map((expected, index) => {
    const response = rust.written[all.indexOf(wire)]?.[index];
    assert.ok(response && !JSON.stringify(response).includes(SECRET));
    const text = response.text
      .replace(/req_[\da-f-]{36}/g, "req_00000000-0000-4000-8000-000000000000")
      .replace(/\d{4}-\d\d-\d\dT[\d:.]{12}Z/g, "2000-01-01T00:00:00.000Z");
    return { expected, actual: { status: response.status, headers: response.headers, body: JSON.parse(text) as unknown } };
  });
}

function assertBuiltAlike({ client }: Generated, sends: SentError, actual: Written) {
  const built = client.buildResponse(sends.code, sends.context, undefined, sends);
  assert.deepEqual(built, { ...actual, headers: { ...actual.headers, "x-request-id": built.headers["x-request-id"] } });
}

/** Whether a failure fits the schema that the written document has for its status and media type. */
function schemaOf({ folder }: Generated) {
  const document = JSON.parse(readFileSync(join(folder, "openapi.json"), "utf8")) as object;
  const ajv = new Ajv2020({ strict: false, ownProperties: true }).addSchema(document, "api");
  return ({ status, headers, body }: Written) => {
    const type = encodeURIComponent(String(headers["content-type"]).replace("/", "~1"));
    return ajv.validate({ $ref: `api#/paths/~1/post/responses/${status}/content/${type}/schema` }, body);
  };
}

for (const wire of known) {
  test(`${wire.name}: each response is read and shown as the case says`, () => {
    const results = read(wire, wire.responses);
    wire.responses.forEach(({ about, reads, shows }, index) => {
      assert.deepEqual(results[index], reads, about);
      if ("error" in reads) assert.equal(wire.client.isErrorData(reads.error), reads.type === "failure", about);
      if (shows && "error" in reads) assert.equal(wire.client.formatErrorMessage(reads.error, wire.client.locale("en")), shows, about);
    });
  });

  test(`${wire.name}: Rust and \`buildResponse\` write the hand-written responses`, () => {
    for (const { expected, actual } of written(wire)) {
      const { status, body, headers, sends } = expected;
      assert.deepEqual(actual, { status, body, headers: { ...actual.headers, ...headers } });
      if ("code" in sends) assertBuiltAlike(wire, sends, actual);
    }
  });

  test(`${wire.name}: a page, nothing, half a body and a success with a code are no failure`, () => {
    const cut = wire.responses.map((it) => ({ status: it.status, text: textOf(it).slice(0, -1) })).filter(({ text }) => text.length > 1);
    const foreign = ["<html><h1>Bad Gateway</h1></html>", "", "null", '"E_ORDER"'];
    const responses = [...cut, ...foreign.flatMap((text) => [401, 404, 500, 502].map((status) => ({ status, text })))];
    for (const result of read(wire, [...responses, { status: 200, text: foreign[0] ?? "" }])) assert.equal(result.type, "transport");

    const codes = Object.entries(wire.errors).map(([name, { wireCode = name }]) => wireCode);
    const successes = wire.responses.filter(({ reads, text }) => reads.type === "success" && text === undefined);
    const bodies = successes.length > 0 ? successes.map(({ body }) => body as object) : [{}];
    const withCodes = codes.flatMap((code) => bodies.map((body) => ({ status: 200, body: { code, errorCode: code, ...body } })));
    for (const result of read(wire, withCodes)) assert.equal(result.type, "success");
  });
}

test("each wire's package compiles under the strictest options", () => {
  const files = known.flatMap(({ folder }) => sourcesOf(folder, "typescript").map((file) => join(folder, file)));
  assert.deepEqual(typeErrors("/", files), []);
});

test("on any wire that the rules accept, what is written is read back as itself", (context) => {
  context.diagnostic(`the rules accept ${accepted.length} of ${ROUNDS}`);
  assert.ok(accepted.length >= ROUNDS / 4 && accepted.length < ROUNDS);
  for (const wire of accepted) {
    const { failure, field } = wire.wire as { failure: object; field?: object };
    const identity = (template: object | undefined, { code, context = {} }: SentError) => [code, JSON.stringify(template).includes("$context") ? context : {}];
    const identityOf = (error: WireError) => [error.error_code, error.error_context];
    const responses = written(wire);
    const results = read(wire, responses.map(({ actual }) => actual));
    responses.forEach(({ expected: { sends }, actual }, index) => {
      const [result, about] = [results[index], JSON.stringify([wire.wire, wire.errors, sends, actual.body, results[index]])];
      if ("data" in sends) {
        assert.deepEqual(result, { type: "success", data: sends.data }, about);
        return;
      }
      assert.ok(result?.type === "failure", about);
      assert.deepEqual(identityOf(result.error), identity(failure, sends), about);
      const fields = (result.error.fields ?? []).map((it) => [it.pointer, ...identityOf(it)]);
      assert.deepEqual(fields, sends.fields?.map((it) => [it.pointer, ...identity(field, it)]), about);
      assertBuiltAlike(wire, sends, actual);
    });
  }
});

test("every failure that is written fits the OpenAPI document", () => {
  for (const wire of all) {
    const fits = schemaOf(wire);
    for (const { actual } of written(wire).filter(({ expected }) => "code" in expected.sends)) {
      assert.ok(fits(actual), JSON.stringify([wire.wire, actual]));
      assert.ok(!fits({ ...actual, body: "no" }));
    }
  }
});
