// Proves `faultbook diff` right both ways. A catalog takes seeded steps, and after each the clients that
// were generated before the step call the server that is described after it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";

import { faultbook, scratch, writeFiles } from "./support/cli.js";
import { pick } from "./support/random.js";
import { clientsOf, filesOf, MUTATIONS, newShop, type Operation, pickSpot, reaches, type Shop, tidy } from "./support/shop.js";
import { loadClient, typeErrors, type WireError } from "./support/typescript.js";

const ROUNDS = 5;

const entryOf = (client: string) => client.toLowerCase().replace("_", "-");
const predicateOf = (code: string) => `isCart${code.slice("CART_".length)}`;
const shapeOf = (route: string) => route.replace(/\{\w+\}/g, "{}");
const parametersOf = (route: string): string[] => route.match(/\{\w+\}/g) ?? [];

function release(shop: Shop) {
  const folder = scratch({ ...filesOf(shop), "package.json": '{ "type": "module" }' });
  faultbook(folder, ["generate"]);
  const files = readdirSync(join(folder, "out"), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const outputs = files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8"));
  return { shop, folder, outputs };
}

type Release = ReturnType<typeof release>;

/** An installed app: the generated code of one client. */
function install({ shop, folder }: Release, name: string) {
  const entry = loadClient(join(folder, "out/ts"), entryOf(name));
  const calls = Object.entries(shop.operations).filter(([, { surfaces }]) => reaches(surfaces, name));
  return { name, shop, entry, calls, locale: entry.locale(shop.defaultLocale) };
}

type App = ReturnType<typeof install>;

const sentBy = (shop: Shop, operation: Operation) => [...operation.errors, ...Object.values(shop.boundary)];

/** The failures that the server of `shop` sends for `code`. A key of either type is sent once as each. */
function failures(shop: Shop, server: App["entry"], code: string): WireError[] {
  return ["number", "string"].map((either) => {
    const value = (key: string) => ((shop.contextKeys[key] ?? either) === "number" ? 3 : "three");
    return server.buildFailure(code, Object.fromEntries((shop.errors[code]?.messageArgContextKeys ?? []).map((key) => [key, value(key)]))).error;
  });
}

/** Each route or response that shows the app getting less from the server of `shop`. */
function losses(app: App, shop: Shop, server: App["entry"]): string[] {
  const lost: string[] = [];
  const read = (error: WireError) => app.entry.readApiResult(200, JSON.stringify({ ok: false, error })).type;
  const findRenamed = (before: string[], after: string[]) => {
    for (const code of after) {
      const isFallback = failures(shop, server, code).some((error) => app.entry.formatErrorMessage(error, app.locale) === app.locale.fallback);
      const key = shop.errors[code]?.messageKey ?? "";
      const oldKeys = before.filter((old) => !after.includes(old)).map((old) => app.shop.errors[old]?.messageKey ?? "");
      if (isFallback && oldKeys.some((old) => old === key || app.shop.texts[old] === shop.texts[key])) lost.push(`the words for ${code}`);
    }
  };

  const incoming = Object.entries(shop.errors).flatMap(([code, { surfaces }]) => (app.name in shop.surfaces && reaches(surfaces, app.name) ? [code] : []));
  for (const [, called] of app.calls) {
    const answering = Object.values(shop.operations).find(({ route }) => shapeOf(route) === shapeOf(called.route));
    const places = parametersOf(answering?.route ?? "");
    if (!answering || parametersOf(called.route).some((name, place) => ![-1, place].includes(places.indexOf(name)))) {
      lost.push(called.route);
      continue;
    }
    const codes = sentBy(shop, answering);
    incoming.push(...codes);
    findRenamed(sentBy(app.shop, called), codes);
    for (const code of Object.keys(called.handles)) {
      const predicate = (app.entry as unknown as Record<string, (error: unknown) => boolean>)[predicateOf(code)];
      if (!codes.some((sent) => failures(shop, server, sent).some((error) => predicate?.(error)))) lost.push(`the recovery from ${code}`);
    }
  }
  findRenamed(Object.keys(app.entry.API_ERROR_CODE), incoming);
  for (const error of incoming.flatMap((code) => failures(shop, server, code))) {
    const isKnown = error.error_code in app.entry.API_ERROR_CODE;
    if (isKnown ? read(error) !== "failure" : !(error.error_action in app.shop.actions)) lost.push(JSON.stringify(error));
  }
  return lost;
}

/** Code that uses every name and type that the app was given, and does no more than it must. */
function sourceOf({ name, shop, entry, calls }: App): string {
  const from = `./${shop.package}/${entryOf(name)}`;
  const required = Object.entries(shop.actions).filter(([action, { required }]) => required ?? action === "LOGIN_REQUIRED");
  const samples = Object.keys(entry.API_ERROR_CODE).flatMap((code) => failures(shop, entry, code));
  const uses = [
    `api.createApiBoundary(${JSON.stringify(Object.fromEntries(required.map(([action]) => [action, "caller"])))})`,
    ...Object.keys(shop.actions).map((action) => `api.API_ERROR_ACTION.${action}`),
    ...Object.keys(entry).filter((key) => key.startsWith("is")).map((predicate) => `api.${predicate}`),
    ...calls.map(([id]) => `api.readApiResult<"${id}">(0, "")`),
    ...shop.locales.map((tag) => `(await import("${from}/locales/${tag}.js")).fallback`),
    ...samples.map((error) => `${JSON.stringify(error)} satisfies api.ErrorData<"${error.error_code}">`),
  ];
  return `import * as api from "${from}/index.js";\nexport const used: unknown[] = [${uses.join(",\n")}];\n`;
}

await test("diff says that an app breaks exactly when it does, and that nothing changed only when nothing did", () => {
  const apps: string[] = [];
  const seen = { safe: 0, harmed: 0, unchanged: 0 };
  const everywhere = scratch();

  for (let round = 0; round < ROUNDS; round += 1) {
    const old = release(newShop());
    const installed = clientsOf(old.shop).map((name) => install(old, name));
    for (const [name, mutate] of Object.entries(MUTATIONS)) {
      const shop = structuredClone(old.shop);
      // Each mutation is judged alone first, so that no other can cover for it.
      const [otherName, other] = round < 3 ? [] : pick(Object.entries(MUTATIONS));
      for (const step of [mutate, other]) step?.(pickSpot(tidy(shop)));
      const next = release(tidy(shop));
      const report = faultbook(next.folder, ["diff", "--against", old.folder], [0, 1]);
      const context = `${name}, ${otherName ?? "alone"}, in round ${String(round)}:\n${report}`;

      if (report.includes("Verdict: none")) {
        assert.deepEqual(next.outputs, old.outputs, context);
        seen.unchanged += 1;
      }
      const server = loadClient(join(next.folder, "out/ts"));
      symlinkSync("out/ts/src", join(next.folder, shop.package));
      for (const app of installed) {
        const lost = losses(app, shop, server);
        assert.equal(report.includes(`${app.name} (installed`), lost.length > 0, `${app.name} loses [${lost.join(", ")}] by ${context}`);
        seen[lost.length > 0 ? "harmed" : "safe"] += 1;
        if (app.name === "MOBILE_APP" && !/MOBILE_APP \([a-z, ]*build/.test(report)) {
          writeFiles(next.folder, { "app.ts": `// ${name}\n${sourceOf(app)}` });
          apps.push(relative(everywhere, join(next.folder, "app.ts")));
        }
      }
    }
  }

  assert.deepEqual(typeErrors(everywhere, apps, { target: "es2022", declaration: false, emitDeclarationOnly: false, noEmit: true }), []);
  // The steps prove something only if they met every fate.
  assert.ok(seen.safe > 300 && seen.harmed > 80 && seen.unchanged > 5 && apps.length > 80, JSON.stringify({ ...seen, compiled: apps.length }));
});
