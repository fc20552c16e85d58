// The written and the merged document, and the success types, on each wire.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";

import { faultbook, writeFiles } from "./support/cli.js";
import { randomWire } from "./support/random-wires.js";
import { SAME, typeErrors } from "./support/typescript.js";
import { catalogFolder, type WireCase, WIRES } from "./support/wires.js";

type Schema = { example?: unknown; examples?: unknown[] };
type Body = { example?: unknown };
type Document = {
  paths: { "/": { post: { responses: Record<string, { content?: Record<string, Body> }> } } };
  components: { schemas: Record<string, Schema> };
};

const ORDER = { type: "object", required: ["id"], properties: { id: { type: "integer" } }, additionalProperties: false };

function base(version: string): string {
  const content = { "application/json": { schema: { $ref: "#/components/schemas/Order" }, example: { id: 7 } } };
  const paths = { "/": { post: { responses: { 200: { description: "The order.", content } } } } };
  return JSON.stringify({ openapi: `${version}.0`, info: { title: "Shop", version: "1" }, paths, components: { schemas: { Order: ORDER } } });
}

/** Generates the document with this target, and has `check` verify it. Nothing if the catalog is refused. */
function generate(wire: WireCase, version: string, isMerged: boolean, exits = [0]) {
  const folder = catalogFolder(wire);
  const catalog = JSON.parse(readFileSync(join(folder, "catalog.yaml"), "utf8")) as object;
  const targets = {
    openapi: { out: "api.json", version, ...(isMerged && { base: "base.json" }) },
    typescript: { out: "out", openapi: "api.json" },
  };
  writeFiles(folder, { "catalog.yaml": JSON.stringify({ ...catalog, targets, verify: { openapi: ["api.json"] } }), "base.json": base(version) });
  faultbook(folder, ["generate"], exits);
  if (!existsSync(join(folder, "api.json"))) return undefined;
  faultbook(folder, ["check"]);

  const document = JSON.parse(readFileSync(join(folder, "api.json"), "utf8")) as Document;
  const ajv = new Ajv2020({ strict: false, ownProperties: true }).addSchema(document, "api");
  const { responses } = document.paths["/"].post;
  const fits = (status: number, body: unknown) =>
    Object.keys(responses[status]?.content ?? {}).some((type) => {
      const pointer = `/paths/~1/post/responses/${status}/content/${encodeURIComponent(type.replace("/", "~1"))}/schema`;
      return ajv.validate({ $ref: `api#${pointer}` }, body);
    });
  for (const name of Object.keys(wire.errors)) {
    const { example, examples = [example] } = document.components.schemas[name] ?? {};
    assert.ok(ajv.validate({ $ref: `api#/components/schemas/${name}` }, examples[0]), `${JSON.stringify(wire.wire)} ${name}`);
  }
  return { folder, fits, example: responses[200]?.content?.["application/json"]?.example };
}

for (const wire of WIRES) {
  for (const [version, isMerged] of [["3.0", false], ["3.1", true]] as const) {
    test(`${wire.name}: the ${isMerged ? "merged" : "written"} ${version} document is valid, verifies and has each failure`, async () => {
      const { folder, fits, example } = generate(wire, version, isMerged) ?? assert.fail();
      assert.deepEqual(await new Validator().validate(join(folder, "api.json")), { valid: true });
      for (const { status, body, sends, about } of wire.responses) {
        if (sends && "code" in sends) assert.ok(fits(status, body) && !fits(status, "no"), about);
      }
      if (isMerged) {
        assert.ok(fits(200, example));
        assert.ok(!fits(200, JSON.parse(JSON.stringify(example).replace('"id":7', '"id":"7"'))));
      }
    });
  }
}

test("on each wire, the success type is the data that the base describes", () => {
  const files = WIRES.map((wire) => {
    const { folder } = generate(wire, "3.1", true) ?? assert.fail();
    writeFiles(folder, { "claims.ts": `import type { ApiData } from "./out/src/index.js";${SAME}same<ApiData<"call">, { id: number }>(true);` });
    return join(folder, "claims.ts");
  });
  assert.deepEqual(typeErrors("/", files), []);
});

test("on any wire that the rules accept, the merged document verifies and its examples fit", () => {
  const rounds = Array.from({ length: Number(process.env["ROUNDS"] ?? 60) }, (_, round) => randomWire(`round ${round}`));
  const accepted = rounds.flatMap((wire) => {
    const generated = generate(wire, "3.1", true, [0, 1]);
    // Ajv passes over a property of this name, and then takes it for an additional one.
    if (generated && !JSON.stringify(generated.example).includes("__proto__")) assert.ok(generated.fits(200, generated.example), JSON.stringify(wire.wire));
    return generated ?? [];
  });
  assert.ok(accepted.length >= rounds.length / 4);
});
