import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { launchBrowser } from "../support/browser.js";
import { binary, faultbook, scratch } from "../support/cli.js";

const SECRET = "t0k3n9f8e7d";

function project(): string {
  const folder = scratch({ "errors.csv": "code,status\nroom_full,409\nroom_gone,410\n" });
  faultbook(folder, ["import", "errors.csv", "--out", "catalog"]);
  return folder;
}

test("a HAR that Chromium saved is judged, base64 bodies included", async (context) => {
  const answers: Record<string, [number, string, string | Buffer]> = {
    "/": [200, "text/html", '<link rel="icon" href="/logo.png"><img src="/logo.png">'],
    "/logo.png": [200, "image/png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0xff])],
    "/me": [200, "application/json", JSON.stringify({ token: SECRET })],
    "/full": [409, "application/json", JSON.stringify({ code: "room_full" })],
    // A recorder keeps a body as base64 unless its type is one of text.
    "/new": [404, "application/vnd.rooms", JSON.stringify({ code: "room_new", token: SECRET })],
  };
  const server = createServer((request, response) => {
    const [status, type, body] = answers[request.url?.split("?")[0] ?? ""] ?? [404, "text/plain", "No."];
    response.writeHead(status, { "content-type": type, "set-cookie": `session=${SECRET}` }).end(body);
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");

  const folder = project();
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const session = await browser.newContext({ recordHar: { path: join(folder, "calls.har") } });
  const tab = await session.newPage();
  await tab.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  for (const path of ["/me", "/full", "/new", "/new"]) {
    await tab.evaluate(async (url) => (await fetch(url)).text(), `${path}?key=${SECRET}`);
  }
  await session.close();
  assert.ok(!readFileSync(join(folder, "calls.har"), "utf8").includes("room_new"));

  const report = faultbook(folder, ["traffic", "calls.har", "--format", "json"], [1]);
  const { findings } = JSON.parse(report) as { findings: { message: string; count: number }[] };
  const found = findings.map(({ message, count }) => [message.split("\n")[0], count]);
  assert.deepEqual(found, [["the catalog has no code `room_new`", 2]]);
  const summary = faultbook(folder, ["traffic", "calls.har"], [1]);
  assert.match(summary, /^Judged 4 responses and skipped \d: \d not JSON\.\nNever saw 1 code: `ROOM_GONE`/);
  assert.ok(!(report + summary).includes(SECRET));
});

const body = JSON.stringify({ text: "lorem ipsum ".repeat(5_000) });
const streams = {
  NDJSON: ["", `${JSON.stringify({ method: "GET", url: "/a", status: 200, body })}\n`, ""],
  HAR: [
    '{"log":{"entries":[',
    `${JSON.stringify({ request: { method: "GET", url: "/a" }, response: { status: 200, content: { text: body } } })},`,
    '{"request":{"method":"GET","url":"/a"},"response":{"status":304}}]}}',
  ],
} as const;

for (const [format, [start, entry, end]] of Object.entries(streams)) {
  test(`60 MB of ${format} on standard input are judged in less memory than that`, async () => {
    const run = spawn(binary, ["traffic", "-"], { cwd: project() });
    run.stdin.write(start);
    for (let count = 0; count < 1_000; count++) {
      if (!run.stdin.write(entry)) await once(run.stdin, "drain");
    }
    const status = readFileSync(`/proc/${String(run.pid)}/status`, "utf8");
    run.stdin.end(end);
    assert.match(await text(run.stdout), /^Judged 1000 responses/);
    assert.ok(Number(/VmHWM:\s*(\d+) kB/.exec(status)?.[1]) < 45_000, status);
  });
}
