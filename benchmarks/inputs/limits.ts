// For each stated limit, a catalog just within it and one past it.
import type { Files } from "../harness/files.ts";
import { type Api, cyclic, message, range, syntheticApi } from "./api.ts";
import { catalog, codesOf, operationEntries } from "./catalog.ts";

export interface Limit {
  /** The figure, as the refusal must give it. */
  figure: RegExp;
  api: () => Api;
  within: [description: string, files: (api: Api) => Files];
  past: [description: string, files: (api: Api) => Files];
}

const MIB = 1 << 20;

const smallApi = (): Api => syntheticApi(30);

/** A catalog whose English file also has `extra`, as an app's own translation file would. */
function withTexts(api: Api, extra: (room: number) => string): Files {
  const files = catalog(api);
  const texts = files["locales/en.yaml"] ?? "";
  return { ...files, "locales/en.yaml": texts + extra(64 * MIB - texts.length) };
}

/** `bytes` bytes of entries like `app.key0000001: ...`. */
function entries(bytes: number): string {
  const line = (index: number): string => `app.key${String(index).padStart(7, "0")}: A text that only the app shows.\n`;
  return range(Math.floor(bytes / line(0).length))
    .map(line)
    .join("")
    .padEnd(bytes, "\n");
}

/** The file's own mapping is the first level. */
function nestedLists(depth: number): string {
  return `deep: ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}\n`;
}

function nestedMessage(api: Api, depth: number): Files {
  const deep = api.errors.find((error) => error.context.length > 0);
  const text: typeof message = (error, locale) => {
    const opening = `{${error.context[0] ?? ""}, select, other {`;
    return message(error, locale) + (error === deep ? `${opening.repeat(depth)}deep${"}}".repeat(depth)}` : "");
  };
  return catalog(api, { text });
}

/** The anchored text counts as one of the mebibytes. */
function aliases(mebibytes: number): string {
  return `large: &large ${"x".repeat(MIB)}\ncopies: [${"*large, ".repeat(mebibytes - 1)}]\n`;
}

function aliasBomb(): string {
  return `a0: &a0 x\n${range(12)
    .map((level) => `a${level + 1}: &a${level + 1} [${`*a${level}, `.repeat(10)}]\n`)
    .join("")}`;
}

/** One set of all the errors, which `users` operations have. */
function sharedSet(api: Api, users: number): Files {
  const operations = range(users).map((index) => ({
    ...cyclic(api.operations, 0),
    id: `operation${index}`,
    path: `/${index}`,
  }));
  return catalog(api, {
    sections: { errorSets: { all: codesOf(api) }, operations: operationEntries(operations, () => ["all"]) },
  });
}

export const LIMITS: Record<string, Limit> = {
  "Errors in a catalog": {
    figure: /limit of 50,?000/,
    api: () => syntheticApi(50_000),
    within: ["50,000", (api) => catalog(api)],
    past: ["50,001", () => catalog(syntheticApi(50_001))],
  },
  "A file": {
    figure: /64 MiB/,
    api: smallApi,
    within: ["64 MiB", (api) => withTexts(api, entries)],
    past: ["a byte more", (api) => withTexts(api, (room) => entries(room + 1))],
  },
  "Nesting in YAML": {
    figure: /128/,
    api: smallApi,
    within: ["128", (api) => withTexts(api, () => nestedLists(128))],
    past: ["129", (api) => withTexts(api, () => nestedLists(129))],
  },
  "Nesting in a message": {
    figure: /128/,
    api: smallApi,
    within: ["128", (api) => nestedMessage(api, 128)],
    past: ["129", (api) => nestedMessage(api, 129)],
  },
  Aliases: {
    figure: /64 MiB/,
    api: smallApi,
    within: ["63 MiB", (api) => withTexts(api, () => aliases(63))],
    past: ["10^12 values", (api) => withTexts(api, aliasBomb)],
  },
  "Codes in sets and operations": {
    figure: /1,?000,?000/,
    api: () => syntheticApi(2000),
    within: ["1,000,000", (api) => sharedSet(api, 499)],
    past: ["1,002,000", (api) => sharedSet(api, 500)],
  },
};
