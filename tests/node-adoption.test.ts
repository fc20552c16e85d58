// The ways in which a team meets the `node` target: the example, the manual, and a server that follows the error policy.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import type { Express } from "express";

import { faultbook, root, scratch, writeFiles } from "./support/cli.js";
import { blocksOf, page } from "./support/markdown.js";
import { FRAMEWORKS, generateShop, loadServer, serverTypeErrors, withPackages } from "./support/node-server.js";

test("the example passes `check`, compiles, and prints what its README shows", () => {
  const folder = scratch();
  cpSync(join(root, "examples/express-server"), folder, { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  faultbook(withPackages(folder), ["generate"]);
  faultbook(folder, ["check", "--deny-warnings"]);
  assert.deepEqual(serverTypeErrors(folder, ["demo.ts"]), []);
  const { stdout, stderr } = spawnSync(join(root, "node_modules/.bin/tsx"), ["demo.ts"], { cwd: folder, encoding: "utf8" });
  assert.equal(stdout, blocksOf(page("examples/express-server/README.md"), "text")[0]?.text, stderr);
  assert.match(stderr, /"private":\{"warehouse":"north"\},"raisedAt":".*app\.ts:\d+/);
});

for (const framework of FRAMEWORKS) {
  test(`the manual's samples for ${framework} compile, run and pass the source rules`, async () => {
    const blocks = blocksOf(page("docs/node.md"), "ts").filter(({ title }) => title === framework);
    const samples = Object.fromEntries(blocks.map(({ text }, index) => [`sample${index}.ts`, text]));
    const names = Object.keys(samples);
    assert.ok(names.length > 0);
    const folder = generateShop(framework, "problem", samples);
    assert.deepEqual(serverTypeErrors(folder, names), []);
    const verify = `verify: { server: [${names.join(", ")}] }\nrules: { descriptor-unused: off }\n`;
    writeFiles(folder, { "catalog.yaml": readFileSync(join(folder, "catalog.yaml"), "utf8") + verify });
    faultbook(folder, ["check"]);
    for (const name of names) await loadServer(folder, name);
  });
}

const REGISTRY = `
export const ERROR_CATALOG = {
  MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED: {
    code: "MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED", source: "MEMBER", surfaces: ["MOBILE_APP"], action: "CONTACT_SUPPORT",
    messageKey: "api.error.member.limit", messageArgContextKeys: ["limit"],
  },
  AUTH_TOKEN_EXPIRED: {
    code: "AUTH_TOKEN_EXPIRED", source: "AUTH", surfaces: ["SHARED_API"], action: "LOGIN_REQUIRED",
    messageKey: "api.error.auth.expired", messageArgContextKeys: [],
  },
} as const;`;

const OWN_BOUNDARY = `
export { ERROR_CATALOG } from "./registry.js";
export const buildErrorData = (descriptor, context = {}) => ({
  error_code: descriptor.code, error_source: descriptor.source, error_action: descriptor.action,
  error_context: Object.fromEntries(descriptor.messageArgContextKeys.map((key) => [key, context[key]])),
  request_id: "req_" + crypto.randomUUID(),
});
export const response_error = (res, descriptor, context) => res.json({ ok: false, error: buildErrorData(descriptor, context) });`;

const POLICY_SERVER = `
import express from "express";
import { buildErrorData, ERROR_CATALOG, response_error } from "../lib/boundary.js";

export const app = express();
const limit = 3;
app.get("/review", (_req, res) => {
  return response_error(res, ERROR_CATALOG.MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED, { limit, member: "hunter2" });
});
app.get("/me", (_req, res) => response_error(res, ERROR_CATALOG.AUTH_TOKEN_EXPIRED));
app.get("/batch", (_req, res) => res.json({ ok: true, data: [buildErrorData(ERROR_CATALOG.AUTH_TOKEN_EXPIRED)] }));`;

async function responsesOf(folder: string, file: string): Promise<unknown[]> {
  const server = (await loadServer<{ app: Express }>(folder, file)).app.listen(0, "127.0.0.1");
  await once(server, "listening");
  const get = async (path: string) => {
    const response = await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`);
    return [response.status, response.headers.get("content-type"), (await response.text()).replace(/req_[-0-9a-f]{36}/, "ID")];
  };
  return Promise.all(["/review", "/me", "/batch"].map(get)).finally(() => server.close());
}

test("the policy's server is imported, and answers as it did with only its imports changed", async (context) => {
  const files = { "package.json": '{ "type": "module" }', "lib/registry.ts": REGISTRY, "lib/boundary.ts": OWN_BOUNDARY, "old/app.ts": POLICY_SERVER };
  const folder = withPackages(scratch(files));
  const before = await responsesOf(folder, "old/app.ts");

  faultbook(folder, ["import", "lib/registry.ts", "--out", "catalog"]);
  rmSync(join(folder, "lib"), { recursive: true });
  const imported = readFileSync(join(folder, "catalog/catalog.yaml"), "utf8");
  writeFiles(folder, {
    "catalog/catalog.yaml": imported.replace(/^targets:\n/m, "verify: { server: [../src] }\ntargets:\n  node: { out: ../src/errors.ts }\n"),
    "src/app.ts": POLICY_SERVER.replace("../lib/boundary.js", "./errors.js"),
  });
  faultbook(folder, ["generate"]);
  faultbook(folder, ["check"]);
  assert.deepEqual(serverTypeErrors(folder, ["src/app.ts"], { declaration: false, emitDeclarationOnly: false }), []);

  const logged = context.mock.method(console, "error", () => undefined);
  assert.deepEqual(await responsesOf(folder, "src/app.ts"), before);
  assert.match(logged.mock.calls.map((call) => String(call.arguments[0])).join(), /"member":"hunter2"/);
});
