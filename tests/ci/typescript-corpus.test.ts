import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import openapiTS, { astToString } from "openapi-typescript";

import { faultbook, scratch, shared, writeFiles } from "../support/cli.js";
import { SAME, typeErrors } from "../support/typescript.js";

/** A folder whose `out` has the success types of `document`. */
function generateFor(document: string): string {
  const targets = { typescript: { out: "out", openapi: document } };
  const catalog = { format: 1, name: "Corpus", version: "1.0.0", sources: { SERVER: "All." }, errors: {}, targets };
  const folder = scratch({ "catalog.yaml": JSON.stringify(catalog) });
  faultbook(folder, ["generate"]);
  return folder;
}

/** The union of an operation's JSON bodies under 2xx, as openapi-typescript has them. */
const THEIRS = `
import type { operations } from "./theirs.js";
type Body<Response> = Response extends { content: { "application/json": infer Json } } ? Json : never;
type Bodies<Responses> = Body<Responses[keyof Responses & (200 | 201 | 202 | 204)]>;
type Theirs<Id extends keyof operations> = Bodies<operations[Id]["responses"]>;
type OrUnknown<Data> = [Data] extends [never] ? unknown : Data;
`;

/**
 * Mends two places where openapi-typescript loses what the document says, and Faultbook does not: an `anyOf`
 * that only lists required keys turns its object into `unknown`, and a discriminator is dropped from its owner.
 */
function mended(theirs: string): string {
  return theirs
    .replaceAll("} | unknown | unknown;", "};")
    .replaceAll(/(sinkCredential\?: )Omit<(.+), "credentialType">;/g, "$1$2;");
}

for (const name of ["qos-profiles", "qos-provisioning", "quality-on-demand"]) {
  test(`the success types of CAMARA's ${name} are mutually assignable with openapi-typescript's`, async () => {
    const document = join(shared, `corpus/camara-qod-3.0/code/API_definitions/${name}.yaml`);
    const folder = generateFor(document);
    const theirs = astToString(await openapiTS(pathToFileURL(document), { silent: true }));
    const ids = Array.from(theirs.matchAll(/^ {8}\w+: operations\["(\w+)"\]/gm), (match) => match[1] ?? "");
    assert.ok(ids.length >= 2);

    const claims = ids.map((id) => `same<ApiData<"${id}">, OrUnknown<Theirs<"${id}">>>(true);`);
    writeFiles(folder, {
      "theirs.ts": mended(theirs),
      "claims.ts": `import type { ApiData } from "./out/src/index.js";${THEIRS}${SAME}${claims.join("\n")}`,
    });
    assert.deepEqual(typeErrors(folder, ["claims.ts"]), []);
  });
}

test("the success types of Netlify's Swagger 2.0 document compile", () => {
  const document = join(shared, "corpus/netlify-swagger-2.0/swagger.yml");
  const folder = generateFor(document);
  const ids = Array.from(readFileSync(document, "utf8").matchAll(/^ +operationId: ['"]?([\w-]+)/gm), (match) => JSON.stringify(match[1]));
  writeFiles(folder, {
    "claims.ts": `import type { ApiData, ApiOperationId } from "./out/src/index.js";${SAME}
      same<ApiOperationId, ${ids.join(" | ")}>(true);
      same<ApiData<"listSites">[number]["ssl"], boolean | undefined>(true);`,
  });
  assert.deepEqual(typeErrors(folder, ["claims.ts"]), []);
});
