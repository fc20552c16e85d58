import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import ts from "typescript";

import { faultbook, scratch, writeFiles } from "./support/cli.js";
import { generateFixture, loadClient, SAME, sourcesOf, typeErrors } from "./support/typescript.js";

const CALL_SITES = `${SAME}
import * as api from "./contracts/src/mobile-app/index.js";
import en from "./contracts/src/mobile-app/locales/en.js";
import ko from "./contracts/src/mobile-app/locales/ko.js";
import { buildFailure } from "./contracts/src/mobile-app/testing.js";

export const untyped = api.readApiResult(200, "");
if (untyped.type === "success") same<typeof untyped.data, unknown>(true);
if (untyped.type === "failure" || untyped.type === "unrecognized") {
  api.formatErrorMessage(untyped.error, api.matchLocale("ko", [en, ko]));
  void import("./contracts/src/mobile-app/locales/ko.js").then((loaded) => api.formatErrorMessage(untyped.error, loaded));
  api.formatErrorMessage(untyped.error, { en, ko }[api.matchLocale(["ko"])]);
  if (api.isOrderLimitExceeded(untyped.error)) same<typeof untyped.error.error_context.limit, number>(true);
}
if (untyped.type === "failure") {
  const { error } = untyped;
  if (error.error_code === api.API_ERROR_CODE.ORDER_ITEM_REPLACED) {
    same<typeof error.error_context, { title: string; substitute: string | number }>(true);
  }
  if (error.error_action === "LOGIN_REQUIRED") {
    same<typeof error.error_code, "AUTH_TOKEN_EXPIRED">(true);
    // @ts-expect-error It has no context.
    error.error_context.limit;
  }
}

export const read = api.createApiBoundary({ LOGIN_REQUIRED: async () => {}, RETRY: (error) => error.request_id });
export const order = read<"placeOrder">(200, "");
if (order.type === "success") same<typeof order.data.state, "open" | "paid">(true);
same<typeof order.type, "success" | "failure" | "unrecognized" | "transport" | "handled">(true);
same<api.ApiData<"placeOrder">, api.ApiSchemas.Order>(true);
same<api.ApiData<"emptyCart">, unknown>(true);
// @ts-expect-error Only the admin calls it.
api.readApiResult<"refundOrder">(200, "");

export function wrap<Op extends api.ApiOperationId>(text: string): api.ApiResult<api.ApiData<Op>> {
  return api.readApiResult<Op>(200, text);
}
export function wrapBoundary<Op extends api.ApiOperationId = never>(): api.ApiResult<api.ApiData<Op>> | api.HandledResult {
  return read<Op>(200, "");
}
export const unnamed = wrapBoundary();
if (unnamed.type === "success") same<typeof unnamed.data, unknown>(true);

api.createApiBoundary({ LOGIN_REQUIRED: "caller" });
// @ts-expect-error Nobody deals with LOGIN_REQUIRED.
api.createApiBoundary({ RETRY() {} });
// @ts-expect-error The same.
api.createApiBoundary({ LOGIN_REQUIRED: undefined });

export const expired = buildFailure("AUTH_TOKEN_EXPIRED", {}).error;
const leak = { secret: 1 };
// @ts-expect-error It has no context.
buildFailure("AUTH_TOKEN_EXPIRED", { secret: 1 });
// @ts-expect-error The same.
export const leaking: api.ErrorData = { ...expired, error_context: leak };
// @ts-expect-error A limit is a number.
buildFailure("ORDER_LIMIT_EXCEEDED", { limit: "3" });
// @ts-expect-error It never reaches the app.
buildFailure("ORDER_REFUND_LOCKED");
`;

test("call sites narrow, and wrong ones do not compile", () => {
  const folder = generateFixture("tests/fixtures/clients", { "app.mts": CALL_SITES });
  const files = ["app.mts", ...sourcesOf(folder, "contracts")];
  assert.deepEqual(typeErrors(folder, files, { verbatimModuleSyntax: true }), []);
});

test("awkward names compile and keep their wire keys, and without a package only sources are written", () => {
  const folder = generateFixture("contracts-rs/tests/fixtures/awkward");
  const out = "generated/typescript";
  assert.deepEqual(typeErrors(folder, sourcesOf(folder, out), { module: "preserve" }), []);
  const { error } = loadClient(join(folder, out)).buildFailure("ERROR_DESCRIPTOR");
  assert.deepEqual(Object.keys(error.error_context), ["type", "self", "crate", "gen", "class", "arguments"]);
  assert.equal(existsSync(join(folder, out, "package.json")), false);
});

const BARE = `
format: 1
name: Bare
version: 1.0.0
sources: { ERROR: Errors. }
actions: { SHRUG: Do nothing. }
errors:
  ERROR_DATA:
    { source: ERROR, surfaces: [MOBILE_APP], action: SHRUG, messageKey: a, messageArgContextKeys: [constructor, valueOf] }
`;

test("a catalog without locales or operations, and a client without codes, compile", () => {
  const folder = scratch({ "catalog.yaml": `${BARE}targets: { typescript: { out: out } }` });
  faultbook(folder, ["generate"]);
  assert.deepEqual(typeErrors(folder, sourcesOf(folder, "out")), []);
  const client = loadClient(join(folder, "out"));
  const { error } = client.buildFailure("ERROR_DATA");
  assert.deepEqual(error.error_context, { constructor: "constructor", valueOf: "valueOf" });
  assert.equal(client.isErrorData({ ...error, error_context: { a: 1, b: 2 } }), false);
});

for (const [importExtension, omitted, options] of [
  ["none", ".ts", { module: "esnext", moduleResolution: "bundler" }],
  ["ts", "", { allowImportingTsExtensions: true }],
] as const) {
  test(`with importExtension: ${importExtension}, each import names its source as it is on disk`, () => {
    const folder = scratch({ "catalog.yaml": `${BARE}targets: { typescript: { out: out, importExtension: ${importExtension} } }` });
    faultbook(folder, ["generate"]);
    const sources = sourcesOf(folder, "out");
    assert.deepEqual(typeErrors(folder, sources, options), []);
    for (const source of sources) {
      for (const { fileName } of ts.preProcessFile(readFileSync(join(folder, source), "utf8")).importedFiles) {
        assert.ok(sources.includes(join(source, "..", fileName + omitted)), `${source}: ${fileName}`);
      }
    }
  });
}

/** Checks `claims` about `Data<"name">`, the data of an operation that answers with the schema of that name. */
function checkSchemas(version: string, schemas: Record<string, unknown>, claims: string): void {
  const answer = (name: string) => {
    const content = { "application/json": { schema: { $ref: `#/components/schemas/${name}` } } };
    return { get: { operationId: name, responses: { 200: { content }, 204: {}, 404: { content: { "*/*": { schema: {} } } } } } };
  };
  const paths = Object.fromEntries(Object.keys(schemas).map((name, i) => [`/${i}`, answer(name)]));
  const folder = scratch({
    "catalog.yaml": `${BARE}targets: { typescript: { out: out, openapi: api.json } }`,
    "api.json": JSON.stringify({ openapi: version, paths, components: { schemas } }),
  });
  faultbook(folder, ["generate"]);
  writeFiles(folder, { "claims.ts": `import type { ApiData as Data } from "./out/src/index.js";${SAME}${claims}` });
  assert.deepEqual(typeErrors(folder, ["claims.ts"]), []);
}

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const object = (properties: object) => ({ type: "object", required: Object.keys(properties), properties });
const text = { type: "string" };

test("success types follow the schemas", () => {
  checkSchemas(
    "3.1.0",
    {
      Record: { properties: { "a-b */": { type: ["integer", "null"], description: "*/" }, 200: text }, required: ["200"] },
      values: { type: "array", items: { enum: ["a", "1", 1, -2.5, true, null] } },
      List: { prefixItems: [text, { const: 1 }], minItems: 2, items: false },
      "2 maps": { additionalProperties: { additionalProperties: true } },
      Json: { anyOf: [text, { type: "array", items: ref("Json") }, { additionalProperties: ref("Json") }] },
      Both: { ...ref("Record"), allOf: [object({ b: text })] },
      Pet: { ...object({ name: text }), oneOf: [ref("Cat"), ref("Dog")], discriminator: { propertyName: "kind", mapping: { cat: "#/components/schemas/Cat", dog: "Dog" } } },
      Cat: { allOf: [ref("Pet"), object({ lives: { type: "integer" } })] },
      Dog: { allOf: [ref("Pet"), object({ tricks: text })] },
      Itself: { allOf: [ref("Itself")] },
    },
    `type Json = string | Json[] | { [key: string]: Json };
    same<Data<"Record">, { "a-b */"?: number | null; 200: string }>(true);
    same<Data<"values">, ("a" | "1" | 1 | -2.5 | true | null)[]>(true);
    same<Data<"List">, [string, 1]>(true);
    same<Data<"2 maps">, Record<string, Record<string, unknown>>>(true);
    same<Data<"Json">, Json>(true);
    same<Data<"Both">, Data<"Record"> & { b: string }>(true);
    same<Data<"Pet">, { name: string } & ({ kind: "cat"; lives: number } | { kind: "dog"; tricks: string })>(true);
    same<Data<"Cat">, { name: string; lives: number }>(true);
    same<Data<"Itself">, unknown>(true);`,
  );
});

test("one part of an allOf may require what another declares", () => {
  const next = { allOf: [ref("Draft")], required: ["next"] };
  checkSchemas(
    "3.0.3",
    {
      Draft: { properties: { id: { ...text, nullable: true }, password: { ...text, writeOnly: true }, next } },
      Saved: { allOf: [ref("Draft"), { required: ["id", "password"] }] },
      Dated: { allOf: [{ properties: { at: text, by: text } }], required: ["at"] },
      Ignored: { allOf: [{ ...ref("Draft"), required: ["id"] }] },
      Optional: { nullable: true, properties: { id: text } },
      StillOptional: { allOf: [ref("Optional")], required: ["id"] },
    },
    `same<Omit<Data<"Saved">, "next">, { id: string | null; password?: string }>(true);
    same<Data<"Dated">, { at: string; by?: string }>(true);
    same<Extract<NonNullable<Data<"Draft">["next"]>["next"], undefined>, never>(true);
    same<Data<"Ignored">, Data<"Draft">>(true);
    same<Extract<Data<"StillOptional">, null>, null>(true);`,
  );
});

test("data is found however the envelope is composed, and any other body is taken whole", () => {
  checkSchemas(
    "3.0.3",
    {
      Base: object({ ok: { type: "boolean" } }),
      No: { type: "boolean", enum: [false] },
      Failure: object({ ok: ref("No"), error: {}, data: { type: "number" } }),
      Extended: { allOf: [ref("Base"), object({ data: { ...text, nullable: true } })] },
      Either: { oneOf: [ref("Failure"), ref("Extended"), object({ ok: { enum: [true] }, data: { items: text } })] },
      Empty: { oneOf: [ref("Failure"), object({ ok: { enum: [true] } })] },
      Page: object({ data: text, next: { ...ref("No"), type: "string" } }),
    },
    `same<Data<"Extended">, string | null>(true);
    same<Data<"Either">, string | null | string[]>(true);
    same<Data<"Failure">, unknown>(true);
    same<Data<"Empty">, unknown>(true);
    same<Data<"Base">, { ok: boolean }>(true);
    same<Data<"Page">, { data: string; next: false }>(true);`,
  );
});
