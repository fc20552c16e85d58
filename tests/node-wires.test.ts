// The `node` target writes each conformance case's response, as `wires.test.ts` proves that Rust does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { faultbook, writeFiles } from "./support/cli.js";
import { FRAMEWORKS, loadServer, withPackages } from "./support/node-server.js";
import { catalogFolder, type ResponseCase, type WireCase, WIRES } from "./support/wires.js";

const HANDLER = `
  import * as api from "./errors.js";
  const { ERROR_CATALOG, fail, ok } = api;
  const log = () => {};
  function handle({ sends, status }) {
    if ("data" in sends) return ok(sends.data, { status });
    let failure = fail(ERROR_CATALOG[sends.code], sends.context).withPrivate({ secret: "hunter2" }).withCause(new Error("hunter2"));
    for (const field of sends.fields ?? []) failure = failure.withField(field.pointer, ERROR_CATALOG[field.code], field.context);
    return sends.retryAfter === undefined ? failure : failure.withRetryAfter(sends.retryAfter);
  }
  const over = (server, close) => ({ close, send: (init) => fetch("http://127.0.0.1:" + server.address().port, init) });`;

const APPS = {
  express: `
    import express from "express";
    const app = express().use(api.apiLayer({ log }), express.json());
    api.route(app, "call", (req) => handle(req.body));
    const server = await new Promise((resolve) => { const it = app.listen(0, "127.0.0.1", () => resolve(it)); });
    export default over(server, () => server.close());`,
  fastify: `
    import fastify from "fastify";
    const app = fastify();
    api.apiLayer(app, { log });
    api.route(app, "call", (request) => handle(request.body));
    await app.listen({ host: "127.0.0.1", port: 0 });
    export default over(app.server, () => app.close());`,
  nestjs: `
    import { Body, Controller, Module } from "@nestjs/common";
    import { NestFactory } from "@nestjs/core";
    @Controller() class Calls { @api.Route("call") call(@Body() body) { return handle(body); } }
    @Module({ controllers: [Calls] }) class App {}
    const app = await NestFactory.create(App, { logger: false });
    api.apiLayer(app, { log });
    await app.listen(0, "127.0.0.1");
    export default over(app.getHttpServer(), () => app.close());`,
  fetch: `
    const POST = api.route("call", async (request) => handle(await request.json()), { log });
    export default { close() {}, send: (init) => POST(new Request("http://localhost/", init)) };`,
};

async function start(wire: Omit<WireCase, "name" | "responses">, framework: keyof typeof APPS) {
  const folder = withPackages(catalogFolder(wire));
  const catalog = JSON.parse(readFileSync(join(folder, "catalog.yaml"), "utf8")) as object;
  const targets = { node: { out: "errors.ts", framework } };
  writeFiles(folder, { "catalog.yaml": JSON.stringify({ ...catalog, targets }), "app.ts": HANDLER + APPS[framework] });
  faultbook(folder, ["generate"]);
  const { default: app } = await loadServer<{ default: { close: () => unknown; send(init: RequestInit): Promise<Response> } }>(folder, "app.ts");
  const send = (sent: Pick<ResponseCase, "sends" | "status">) => app.send({ method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(sent) });
  return { close: app.close, send };
}

const steady = (json: string) => json.replace(/req_[-0-9a-f]{36}/g, "ID").replace(/\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z/g, "TIME");
const named = (name: string) => WIRES.find((wire) => wire.name === name) ?? assert.fail(name);

for (const wire of WIRES) {
  test(`each framework writes the cases of ${wire.name}`, async (context) => {
    const cases = wire.responses.filter(({ sends }) => sends);
    assert.ok(cases.length > 0);
    for (const framework of FRAMEWORKS) {
      const app = await start(wire, framework);
      context.after(app.close);
      for (const expected of cases) {
        const about = `${framework}: ${expected.about}`;
        const response = await app.send(expected);
        assert.equal(response.status, expected.status, about);
        assert.deepEqual(JSON.parse(steady(await response.text())), JSON.parse(steady(JSON.stringify(expected.body))), about);
        for (const [name, value] of Object.entries(expected.headers ?? {})) {
          assert.equal(steady(response.headers.get(name)?.replace("; charset=utf-8", "") ?? ""), steady(value), about);
        }
      }
    }
  });
}

test("data that cannot be spread is a bare 500 where the catalog has no boundary", async () => {
  const app = await start(named("slack"), "fetch");
  for (const data of [{ ok: false }, [1], "text"]) {
    const response = await app.send({ sends: { data }, status: 200 });
    assert.deepEqual([response.status, await response.text()], [500, ""]);
  }
  assert.deepEqual(await (await app.send({ sends: { data: null }, status: 200 })).json(), { ok: true });
});

test("an error without a code of its own cannot be about a field", async () => {
  const error = { action: "FIX_REQUEST", text: "No." };
  const errors = { FORM_OWN: { ...error, status: 422 }, FORM_A: { ...error, status: 400, wireCode: "shared" }, FORM_B: { ...error, status: 409, wireCode: "shared" } };
  const app = await start({ wire: "problem", errors }, "fetch");
  const statusWith = async (code: string) => (await app.send({ sends: { code: "FORM_OWN", fields: [{ pointer: "/a", code }] }, status: 0 })).status;
  assert.deepEqual([await statusWith("FORM_OWN"), await statusWith("FORM_A")], [422, 500]);
});
