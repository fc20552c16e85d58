// Apps that know nothing of Faultbook answer in their frameworks' own ways, and the generated reader reads them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { Controller, Get, HttpException, Logger, Module, UnauthorizedException } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import fastify from "fastify";

import { faultbook } from "./support/cli.js";
import { loadClient } from "./support/typescript.js";
import { catalogFolder, WIRES } from "./support/wires.js";

const folder = catalogFolder(WIRES.find(({ name }) => name === "fastify") ?? assert.fail());
faultbook(folder, ["generate"]);
const client = loadClient(join(folder, "typescript"));

const EXPECTED = {
  "/coupon": ["success", { code: "E_ORDER" }],
  "/locked": ["failure", "ORDER_LOCKED", "RETRY", "The order is locked."],
  "/newer": ["unrecognized", "E_NEWER", "FIX_REQUEST", "Something went wrong."],
  "/private": ["failure", "AUTH_REQUIRED", "LOGIN_REQUIRED", "Sign in."],
  "/nowhere": ["failure", "ROUTE_NOT_FOUND", "CONTACT_SUPPORT", "Update the app."],
  "/broken": ["failure", "SERVER_UNEXPECTED", "RETRY", "Try again."],
};

async function assertRead(origin: string) {
  for (const [path, expected] of Object.entries(EXPECTED)) {
    const response = await fetch(origin + path);
    const result = client.readApiResult(response.status, await response.text(), response.headers);
    assert.ok(result.type !== "transport", path);
    const said = "data" in result ? [result.data] : [result.error.error_code, result.error.error_action, client.formatErrorMessage(result.error, client.locale("en"))];
    assert.deepEqual([result.type, ...said], expected);
  }
}

function handlers(coded: (status: number, code: string) => Error, unauthorized: Error) {
  const throwing = (error: Error) => () => Promise.reject(error);
  return Object.entries({
    "/coupon": () => Promise.resolve({ code: "E_ORDER" }),
    "/locked": throwing(coded(409, "E_ORDER")),
    "/newer": throwing(coded(422, "E_NEWER")),
    "/private": throwing(unauthorized),
    "/broken": throwing(new Error("The disk is full.")),
  });
}

test("a Fastify app", async (context) => {
  const app = fastify();
  context.after(() => app.close());
  const coded = (statusCode: number, code?: string) => Object.assign(new Error("No."), { statusCode, code });
  for (const [path, handler] of handlers(coded, coded(401))) app.get(path, handler);
  await assertRead(await app.listen({ host: "127.0.0.1", port: 0 }));
});

test("a NestJS app", async (context) => {
  // Decorators are called by hand, since these tests run with types stripped.
  class Shop {
    [method: string]: unknown;
  }
  const coded = (statusCode: number, code: string) => new HttpException({ statusCode, code, message: "No." }, statusCode);
  for (const [path, value] of handlers(coded, new UnauthorizedException())) {
    Shop.prototype[path] = value;
    Get(path)(Shop.prototype, path, { value });
  }
  Controller()(Shop);
  class App extends Object {}
  Module({ controllers: [Shop] })(App);
  Logger.overrideLogger(false);
  const app = await NestFactory.create(App);
  context.after(() => app.close());
  await app.listen(0, "127.0.0.1");
  await assertRead(await app.getUrl());
});
