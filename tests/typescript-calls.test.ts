// `createClient`, against a server that tells what it was sent.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";

import type { CallResult, Connection } from "../templates/typescript/runtime/client.js";
import type { Request } from "../templates/typescript/runtime/request.js";
import { writeFiles } from "./support/cli.js";
import { generateFixture, loadClient, SAME, typeErrors } from "./support/typescript.js";

type Client = Record<"editNote" | "findNotes" | "getFile" | "then_", (request?: Request) => Promise<CallResult>>;

interface Sent {
  line: string;
  headers: Record<string, string>;
  body: string;
}

const folder = generateFixture("tests/fixtures/calls");
const entry = loadClient(join(folder, "out"), "mobile-app");
const { createClient, unwrap } = entry as unknown as {
  createClient: (options: Connection & { handlers: object }) => Client;
  unwrap: (result: CallResult) => Sent;
};

const server = createServer((request, response) => {
  void text(request).then((body) => {
    const code = request.headers["x-fail"];
    const sent = { line: `${String(request.method)} ${String(request.url)}`, headers: request.headers, body };
    const answer = typeof code === "string" ? entry.buildResponse(code, {}, "r1", { retryAfter: 2 }) : { status: 200, headers: {}, body: sent };
    response.writeHead(answer.status, answer.headers).end(JSON.stringify(answer.body));
  });
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());

const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/`;
const handlers = { LOGIN_REQUIRED: "caller" };
const api = createClient({ baseUrl, handlers, headers: () => Promise.resolve({ Authorization: "Bearer a", "x-none": undefined }) });

test("a path's values stay in their segments or are refused", async () => {
  const sent = unwrap(await api.getFile({ path: { folder: "a/../b?c#d\\", name: "%2e%2e" } }));
  assert.equal(sent.line, "GET /v1/files/a%2F..%2Fb%3Fc%23d%5C/%252e%252e.json");
  for (const value of ["..", ".", "", undefined, null, [".."]]) {
    await assert.rejects(api.getFile({ path: { folder: value, name: "a" } }), /getFile needs path\.folder/);
  }
});

test("a query follows each parameter's style", async () => {
  const query = { text: "a&b=c +", tag: ["x", "y"], ids: ["1", "2,3"], size: { min: 0 }, none: undefined };
  assert.equal(unwrap(await api.findNotes({ query })).line, "GET /v1/notes?text=a%26b%3Dc%20%2B&tag=x&tag=y&ids=1,2%2C3&size%5Bmin%5D=0");
  assert.equal(unwrap(await api.findNotes({ query: { near: { a: 1 } } })).line, "GET /v1/notes?near=%7B%22a%22%3A1%7D");
  assert.equal(unwrap(await api.findNotes()).line, "GET /v1/notes");
});

test("a body is JSON under its media type, and a form passes through", async () => {
  const json = unwrap(await api.editNote({ path: { id: 0 }, body: { text: "a" }, headers: { authorization: "Bearer b" } }));
  const { authorization, "content-type": type, "x-none": none } = json.headers;
  assert.deepEqual([json.line, json.body, type, authorization, none], ["PATCH /v1/notes/0", '{"text":"a"}', "application/merge-patch+json", "Bearer b", undefined]);

  const body = new FormData();
  body.set("file", new Blob(["PNG"]));
  const form = unwrap(await api.then_({ body }));
  assert.match(`${String(form.headers["content-type"])} ${form.body}`, /^multipart\/form-data; boundary=.*PNG/s);
  assert.equal(unwrap(await api.then_({ body: { a: "b c", d: [1, 2] } })).body, "a=b%20c&d=1&d=2");
  assert.equal(unwrap(await api.then_({ body: new TextEncoder().encode("PNG") })).body, "PNG");
  await assert.rejects(api.then_({ body: { photo: new Blob([]) } }), /the file at photo/);
  assert.equal(await Promise.resolve(api), api);
});

test("a failure has only the operation's codes, and any other still has its words", async () => {
  const failing = (code: string) => api.editNote({ path: { id: 1 }, headers: { "x-fail": code } });
  const [declared, other] = [await failing("NOTE_LOCKED"), await failing("NOTE_MISSING")];
  assert.ok(declared.type === "failure" && other.type === "unrecognized");
  assert.equal(declared.error.retry_after, 2);
  assert.equal(entry.formatErrorMessage(other.error, entry.locale("en")), "There is no such note.");
  assert.throws(() => unwrap(declared), { name: "ApiResultError", message: "NOTE_LOCKED r1", result: declared });
});

test("no answer is `transport`, and a handler's own fault is not", async () => {
  assert.deepEqual(await api.findNotes({ signal: AbortSignal.abort() }), { type: "transport", status: 0 });
  const RETRY = () => assert.fail("in the handler");
  const handled = createClient({ baseUrl, handlers: { ...handlers, RETRY }, headers: { "x-fail": "NOTE_LOCKED" } });
  await assert.rejects(handled.findNotes(), /in the handler/);
});

test("each right call compiles, and each wrong one is named", () => {
  const prelude = `import { createClient, unwrap } from "./out/src/mobile-app/index.js";${SAME}
    const api = createClient({ baseUrl: "", handlers: { LOGIN_REQUIRED: "caller" }, fetch });
    const note = { text: "", author: { pin: "" } };\n`;
  const right = `
    const result = await api.editNote({ path: { id: 1 }, body: note, signal: AbortSignal.timeout(1) });
    if (result.type === "failure") same<typeof result.error.error_code, "NOTE_LOCKED">(true);
    await api.editNote({ path: { id: 1 }, body: new FormData() });
    await api.getFile({ path: { folder: 1, name: "" }, query: { any: 1 } });
    const notes = unwrap(await api.findNotes());
    same<(typeof notes)[number]["author"]["id"], string>(true);`;
  const wrong = {
    "api.purge()": /'purge' does not exist/,
    "api.editNote({ body: note })": /'path' is missing/,
    'api.editNote({ path: { id: "1" }, body: note })': /'string' is not assignable to type 'number'/,
    'api.editNote({ path: { id: 1 }, body: { text: "", author: { id: "" } } })': /'pin' is missing/,
    "api.findNotes({ query: { txet: 1 } })": /'txet'/,
    "api.findNotes({ body: note })": /'body' does not exist/,
    'api.getFile({ path: { folder: "" } })': /'name' is missing/,
    'createClient({ baseUrl: "", handlers: {} })': /'LOGIN_REQUIRED' is missing/,
  };
  writeFiles(folder, { "right.mts": prelude + right, "wrong.mts": prelude + Object.keys(wrong).join(";\n") });
  const options = { target: "es2022", lib: ["es2022", "dom"], noUnusedLocals: false };
  const errors = typeErrors(folder, ["right.mts", "wrong.mts"], options);
  assert.equal(errors.length, Object.keys(wrong).length, errors.join("\n"));
  Object.values(wrong).forEach((message, index) => {
    assert.match(errors[index] ?? "", message);
  });
});
