// Proves `faultbook diff` right: a catalog takes a seeded walk, and after each step the client that
// was generated before the step reads every failure that the server can send after it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { faultbook, scratch } from "./support/cli.js";
import { diff } from "./support/diff.js";
import { loadClient } from "./support/typescript.js";

const STEPS = 60;
const CLIENTS = { MOBILE_APP: "mobile-app", ADMIN_WEB: "admin-web" };
const SURFACE_LISTS = [["MOBILE_APP"], ["ADMIN_WEB"], ["MOBILE_APP", "ADMIN_WEB"], ["SHARED_API"], []];
const KEYS = ["limit", "days", "title"];

interface Descriptor {
  source: string;
  surfaces: string[];
  action: string;
  messageKey: string;
  messageArgContextKeys: string[];
}

interface Api {
  actions: string[];
  contextKeys: Record<string, string | undefined>;
  errors: Record<string, Descriptor>;
  handled: string[];
}

let seed = 20_240_229;
function pick<T>(choices: readonly T[]): T {
  seed = (seed * 48_271) % 2_147_483_647;
  return choices[seed % choices.length] as T;
}

let names = 0;
const freshName = (prefix: string) => `${prefix}_N${String((names += 1))}`;

function addCode(api: Api, action = pick(api.actions)): void {
  const messageArgContextKeys = KEYS.filter(() => pick([true, false, false]));
  const code = freshName("CART");
  api.errors[code] = { source: "CART", surfaces: pick(SURFACE_LISTS), action, messageKey: "a", messageArgContextKeys };
  if (pick([true, false])) api.handled.push(code);
}

function removeCode(api: Api, code: string): void {
  api.errors = Object.fromEntries(Object.entries(api.errors).filter(([other]) => other !== code));
}

const toggled = (list: string[], item: string) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

const MUTATIONS: ((api: Api, code: string, error: Descriptor) => unknown)[] = [
  (api) => {
    addCode(api);
  },
  (api) => {
    api.actions.push(freshName("DO"));
    addCode(api, api.actions.at(-1));
  },
  removeCode,
  (api, code, error) => {
    removeCode(api, code);
    api.errors[freshName("CART")] = error;
  },
  (api) => api.actions.push(freshName("DO")),
  (api, code) => (api.handled = toggled(api.handled, code)),
  (api) => (api.contextKeys[pick(KEYS)] = pick(["number", "string", undefined])),
  (api, _, error) => (error.action = pick(api.actions)),
  (_, __, error) => (error.source = pick(["CART", "ORDER"])),
  (_, __, error) => (error.surfaces = pick(SURFACE_LISTS)),
  (_, __, error) => (error.messageKey += "a"),
  (_, __, error) => (error.messageArgContextKeys = toggled(error.messageArgContextKeys, pick(KEYS))),
  (_, __, error) => error.messageArgContextKeys.reverse(),
];

const reaching = (api: Api, client: string) =>
  Object.entries(api.errors).filter(([, { surfaces }]) => surfaces.includes(client) || surfaces.includes("SHARED_API"));

/** Writes the catalog, in which one operation for each client sends all of its codes, and generates its clients. */
function release(api: Api) {
  const operation = (client: string) => {
    const errors = reaching(api, client).map(([code]) => code);
    const handles = Object.fromEntries(errors.filter((code) => api.handled.includes(code)).map((code) => [code, "Recover."]));
    return { route: `GET /${client}`, surfaces: [client], errors, handles };
  };
  const catalog = {
    format: 1,
    name: "Shop",
    version: "1.0.0",
    sources: { CART: "Carts.", ORDER: "Orders." },
    actions: Object.fromEntries(api.actions.map((action) => [action, "Do so."])),
    contextKeys: api.contextKeys,
    errors: api.errors,
    operations: { mobile: operation("MOBILE_APP"), admin: operation("ADMIN_WEB") },
    rules: { "code-prefix": "off" },
    targets: { typescript: { out: "out" } },
  };
  const folder = scratch({ "catalog.yaml": JSON.stringify(catalog) });
  faultbook(folder, ["generate"]);
  const clients = Object.entries(CLIENTS).map(([name, entry]) => ({ name, ...loadClient(join(folder, "out"), entry) }));
  return { api, folder, clients };
}

type Release = ReturnType<typeof release>;

/** Each failure that `api` can send to `client`. A key of either type is sent once as each. */
function failures(api: Api, client: string) {
  return reaching(api, client).flatMap(([code, error]) =>
    ["number", "string"].map((either) => {
      const value = (key: string) => ((api.contextKeys[key] ?? either) === "number" ? 3 : "three");
      return {
        error_code: code,
        error_source: error.source,
        error_action: error.action,
        error_context: Object.fromEntries(error.messageArgContextKeys.map((key) => [key, value(key)])),
        request_id: "req_123e4567-e89b-42d3-a456-426614174000",
      };
    }),
  );
}

/** All that the old client gets less of from the new server. */
function losses(old: Release, client: Release["clients"][number], next: Api): string[] {
  const sent = failures(next, client.name);
  const misread = sent.filter((error) => {
    const result = client.readApiResult(200, JSON.stringify({ ok: false, error }));
    return error.error_code in client.API_ERROR_CODE
      ? result.type !== "failure" || result.error.error_action !== old.api.errors[error.error_code]?.action
      : result.type !== "unrecognized" || !old.api.actions.includes(result.error.error_action);
  });
  const predicates = Object.entries(client).filter(([name]) => name.startsWith("isCart")) as [string, (error: unknown) => boolean][];
  const neverTrue = predicates.filter(([, predicate]) => !sent.some((error) => predicate(error)));
  return [...misread.map((error) => error.error_code), ...neverTrue.map(([name]) => name)];
}

await test("an installed app loses nothing to a change that is called safe for it", () => {
  const first: Api = { actions: ["RETRY", "FIX_REQUEST"], contextKeys: { limit: "number" }, errors: {}, handled: [] };
  for (let count = 0; count < 10; count += 1) addCode(first);
  let old = release(first);
  const kinds = new Set<string>();
  const seen = { safe: 0, harmed: 0 };

  for (let step = 0; step < STEPS; step += 1) {
    const api = structuredClone(old.api);
    // Every mutation has its turns, alone or with another.
    for (const mutate of [MUTATIONS[step % MUTATIONS.length], pick([pick(MUTATIONS), undefined])]) {
      mutate?.(api, ...pick(Object.entries(api.errors)));
    }
    const next = release(api);
    const report = diff(old.folder, next.folder);
    const context = `step ${String(step)}: ${JSON.stringify(report)}`;
    for (const change of report.changes) kinds.add(change.kind);

    for (const client of next.clients) assert.ok(failures(api, client.name).every((error) => client.isErrorData(error)), context);
    const harmful = report.changes.filter((change) => change.breaks.includes("installed"));
    assert.equal(report.cutover, harmful.length > 0);
    for (const client of old.clients) {
      const lost = losses(old, client, api);
      const isCalledSafe = !harmful.some((change) => change.surfaces.includes(client.name));
      if (isCalledSafe) assert.deepEqual(lost, [], `${client.name}, ${context}`);
      seen.safe += Number(isCalledSafe && report.changes.length > 0);
      seen.harmed += Number(lost.length > 0);
    }
    old = next;
  }

  // The walk proves something only if it met both fates, and each kind of change to a code.
  assert.ok(seen.safe >= 30 && seen.harmed >= 15, JSON.stringify(seen));
  for (const kind of ["code-added", "code-removed", "source-changed", "action-changed", "context-changed", "surfaces-changed"]) {
    assert.ok(kinds.has(kind), kind);
  }
});
