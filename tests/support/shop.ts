// A catalog as data, and the changes that a team might make to it.

import { pick } from "./random.js";

export interface Descriptor {
  source: string;
  surfaces: string[];
  action: string;
  messageKey: string;
  messageArgContextKeys: string[];
}

export interface Operation {
  route: string;
  surfaces: string[];
  errors: string[];
  handles: Record<string, string>;
}

export interface Shop {
  surfaces: Record<string, string>;
  actions: Record<string, { description: string; required?: boolean }>;
  contextKeys: Record<string, string | undefined>;
  errors: Record<string, Descriptor>;
  operations: Record<string, Operation>;
  boundary: { invalidRequest: string; unexpected: string };
  retired: string[];
  defaultLocale: string;
  locales: string[];
  texts: Record<string, string>;
  package: string;
}

const KEYS = ["limit", "days", "title"];
const SURFACE_LISTS = [["MOBILE_APP"], ["ADMIN_WEB"], ["MOBILE_APP", "ADMIN_WEB"], ["SHARED_API"], ["MOBILE_APP", "KIOSK"]];

let names = 0;
const fresh = (prefix: string) => `${prefix}${String((names += 1))}`;

const toggled = (list: string[], item: string) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

function without<T>(table: Record<string, T>, name: string): Record<string, T> {
  return Object.fromEntries(Object.entries(table).filter(([other]) => other !== name));
}

export const clientsOf = (shop: Shop) => Object.keys(shop.surfaces).filter((name) => name !== "SHARED_API");

export const reaches = (surfaces: string[], client: string) => surfaces.includes(client) || surfaces.includes("SHARED_API");

/** A key of its own, for a text that no other has unless one is given. */
function addText(shop: Shop, text = fresh("Text ")): string {
  const key = fresh("key");
  shop.texts[key] = text;
  return key;
}

function addCode(shop: Shop, fields: Partial<Descriptor> = {}): string {
  const code = fresh("CART_N");
  shop.errors[code] = {
    source: "CART",
    surfaces: pick(SURFACE_LISTS),
    action: pick(Object.keys(shop.actions)),
    messageKey: addText(shop),
    messageArgContextKeys: KEYS.filter(() => pick([true, false])),
    ...structuredClone(fields),
  };
  return code;
}

function addOperation(shop: Shop): void {
  const surfaces = pick(SURFACE_LISTS);
  const errors = [addCode(shop, { surfaces }), addCode(shop, { surfaces }), pick(Object.keys(shop.errors))];
  shop.operations[fresh("call")] = { route: `POST /${fresh("r")}/{a}/{b}`, surfaces, errors, handles: { [errors[0] ?? ""]: "Recover." } };
}

function replaceCode(operations: Operation[], code: string, successor: string): void {
  for (const operation of operations) operation.errors = operation.errors.map((other) => (other === code ? successor : other));
}

/** One operation, and one of the codes that it lists. */
export interface Spot {
  shop: Shop;
  id: string;
  operation: Operation;
  code: string;
  error: Descriptor;
}

function renameCode({ shop, code, error }: Spot, messageKey: string): void {
  replaceCode(Object.values(shop.operations), code, addCode(shop, { ...error, messageKey }));
  shop.errors = without(shop.errors, code);
}

function renameOperation({ shop, id, operation }: Spot): void {
  shop.operations = { ...without(shop.operations, id), [fresh("call")]: operation };
}

export const MUTATIONS: Record<string, (spot: Spot) => unknown> = {
  "add a code": ({ shop, operation }) => operation.errors.push(addCode(shop, { surfaces: operation.surfaces })),
  "add a code with a new action": ({ shop }) => {
    const action = fresh("DO_N");
    shop.actions[action] = { description: "Do so." };
    addCode(shop, { action });
  },
  "remove a code": ({ shop, code }) => (shop.errors = without(shop.errors, code)),
  "rename a code with its key": (spot) => { renameCode(spot, spot.error.messageKey); },
  "rename a code with its text": (spot) => { renameCode(spot, addText(spot.shop, spot.shop.texts[spot.error.messageKey])); },
  "send another code in its place": ({ shop, operation, code }) => {
    replaceCode([operation], code, addCode(shop, { surfaces: operation.surfaces }));
  },
  "send a twin in its place": ({ shop, operation, code, error }) => { replaceCode([operation], code, addCode(shop, error)); },
  "send a code or stop": ({ shop, operation }) => (operation.errors = toggled(operation.errors, pick(Object.keys(shop.errors)))),
  "handle a code or stop": ({ operation, code }) =>
    (operation.handles = code in operation.handles ? without(operation.handles, code) : { ...operation.handles, [code]: "Recover." }),
  "reword a recovery": ({ operation }) => Object.keys(operation.handles).map((code) => (operation.handles[code] = fresh("Recover "))),
  "narrow a key": ({ shop }) => (shop.contextKeys[pick(["days", "title"])] ??= "string"),
  "retype a key": ({ shop }) => (shop.contextKeys[pick(KEYS)] = pick(["number", "string", undefined])),
  "add or drop a key": ({ error }) => (error.messageArgContextKeys = toggled(error.messageArgContextKeys, pick(KEYS))),
  "reorder the keys": ({ error }) => error.messageArgContextKeys.reverse(),
  "change a code's action": ({ shop, error }) => (error.action = pick(Object.keys(shop.actions))),
  "change a code's source": ({ error }) => (error.source = "ORDER"),
  "change a code's surfaces": ({ error }) => (error.surfaces = pick(SURFACE_LISTS)),
  "reword a message": ({ shop, error }) => (shop.texts[pick([error.messageKey, "api.error.fallback"])] = fresh("Text ")),
  "add an operation": ({ shop }) => { addOperation(shop); },
  "remove an operation": ({ shop, id }) => (shop.operations = without(shop.operations, id)),
  "rename an operation": renameOperation,
  "move an operation": ({ operation }) => (operation.route = `PUT /${fresh("r")}/{a}/{b}`),
  "rename and move an operation": (spot) => {
    spot.operation.route = `POST /${fresh("r")}/{a}/{b}`;
    renameOperation(spot);
  },
  "move an operation and keep its route served": ({ shop, operation }) => {
    shop.operations[fresh("call")] = structuredClone(operation);
    operation.route = `POST /${fresh("r")}/{a}/{b}`;
  },
  "swap two parameters": ({ operation }) => (operation.route = operation.route.replace(/(\{\w+\})\/(\{\w+\})/, "$2/$1")),
  "rename a parameter": ({ operation }) => (operation.route = operation.route.replace(/\{\w+\}/, `{${fresh("p")}}`)),
  "change an operation's callers": ({ operation }) => (operation.surfaces = pick([...SURFACE_LISTS, []])),
  "add an action": ({ shop }) => (shop.actions[fresh("DO_N")] = { description: "Do so.", required: pick([true, false]) }),
  "declare the sign-in action": ({ shop }) => (shop.actions["LOGIN_REQUIRED"] = { description: "Sign in." }),
  "require an action": ({ shop, error }) => (shop.actions[error.action] = { description: "Do so.", required: true }),
  "remove an action": ({ shop }) => (shop.actions = without(shop.actions, "UNUSED")),
  "describe an action": ({ shop }) => (shop.actions["RETRY"] = { description: fresh("Do ") }),
  "add a surface": ({ shop }) => (shop.surfaces[fresh("TV")] = "A client."),
  "remove a surface": ({ shop }) => (shop.surfaces = without(shop.surfaces, "KIOSK")),
  "add or drop a locale": ({ shop }) => (shop.locales = toggled(shop.locales, pick(["de", "ja"]))),
  "change the default locale": ({ shop }) => (shop.defaultLocale = shop.defaultLocale === "en" ? "ko" : "en"),
  "retire a code or stop": ({ shop }) => (shop.retired = toggled(shop.retired, "CART_OLD")),
  "swap the boundary": ({ shop }) => (shop.boundary = { invalidRequest: shop.boundary.unexpected, unexpected: shop.boundary.invalidRequest }),
  "rename the package": ({ shop }) => (shop.package = fresh("contracts")),
  "change nothing": ({ operation }) => operation.errors.reverse(),
};

export function pickSpot(shop: Shop): Spot {
  const spots = Object.entries(shop.operations).flatMap(([id, operation]) =>
    Object.entries(shop.errors).filter(([code]) => operation.errors.includes(code) && code.startsWith("CART")).map(([code, error]) => ({ shop, id, operation, code, error })),
  );
  return pick(spots);
}

/** Drops what a mutation left dangling, so that the catalog keeps its rules. */
export function tidy(shop: Shop): Shop {
  for (const holder of [...Object.values(shop.errors), ...Object.values(shop.operations)]) {
    holder.surfaces = holder.surfaces.filter((name) => name in shop.surfaces);
  }
  for (const error of Object.values(shop.errors)) if (!(error.action in shop.actions)) error.action = "RETRY";
  for (const operation of Object.values(shop.operations)) {
    const callers = clientsOf(shop).filter((client) => reaches(operation.surfaces, client));
    const fits = (code: string) => code in shop.errors && callers.every((client) => reaches(shop.errors[code]?.surfaces ?? [], client));
    operation.errors = [...new Set(operation.errors)].filter(fits);
    operation.handles = Object.fromEntries(Object.entries(operation.handles).filter(([code]) => operation.errors.includes(code)));
  }
  return shop;
}

export function newShop(): Shop {
  const boundary = (messageKey: string) => ({ source: "ORDER", surfaces: ["SHARED_API"], action: "RETRY", messageKey, messageArgContextKeys: [] });
  const shop: Shop = {
    surfaces: { MOBILE_APP: "A client.", ADMIN_WEB: "A client.", KIOSK: "A client.", SHARED_API: "All." },
    actions: { RETRY: { description: "Do so." }, FIX_REQUEST: { description: "Do so." } },
    contextKeys: { limit: "number" },
    errors: { ORDER_INVALID: boundary("invalid"), ORDER_FAILED: boundary("failed") },
    operations: {},
    boundary: { invalidRequest: "ORDER_INVALID", unexpected: "ORDER_FAILED" },
    retired: ["CART_OLD"],
    defaultLocale: "en",
    locales: ["en", "ko", "de"],
    texts: { "api.error.fallback": "Sorry.", invalid: "Invalid.", failed: "Failed." },
    package: "contracts",
  };
  for (let count = 0; count < 4; count += 1) addOperation(shop);
  shop.actions["UNUSED"] = { description: "Do so." };
  return tidy(shop);
}

/** The catalog and its one file of texts, which every locale shares. */
export function filesOf({ texts, locales, package: name, ...sections }: Shop): Record<string, string> {
  const catalog = {
    format: 1,
    name: "Shop",
    version: "1.0.0",
    sources: { CART: "Carts.", ORDER: "Orders." },
    ...sections,
    locales: Object.fromEntries(locales.map((tag) => [tag, "texts.json"])),
    rules: { "code-prefix": "off" },
    targets: { rust: { out: "out/errors.rs" }, typescript: { out: "out/ts", package: name }, openapi: { out: "out/api.json" }, docs: { out: "out/docs" } },
  };
  return { "catalog.yaml": JSON.stringify(catalog), "texts.json": JSON.stringify(texts) };
}
