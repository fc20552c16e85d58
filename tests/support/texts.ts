import { readFileSync } from "node:fs";
import { join } from "node:path";

import { parse } from "yaml";

import { shared } from "./cli.js";

/** A real project's message file, such as `"elk/en.json"`. */
export function corpusTexts(name: string): object {
  return parse(readFileSync(join(shared, "corpus", name), "utf8")) as object;
}

/** Each text by its dotted key. A mapping of plural forms counts as one text. */
export function flatten(texts: object, prefix = ""): [string, string | Record<string, string>][] {
  return Object.entries(texts).flatMap(([key, value]: [string, unknown]) => {
    if (typeof value === "string") return [[prefix + key, value]];
    if (typeof value !== "object" || value === null || Array.isArray(value)) return [];
    const isPlural = Object.keys(value).every((form) => /^(zero|one|two|few|many|other)$/.test(form));
    return isPlural ? [[prefix + key, value as Record<string, string>]] : flatten(value, `${prefix}${key}.`);
  });
}

/** One descriptor for each key, with the codes `TEXT_0`, `TEXT_1` and so on. */
export function descriptorsFor(keys: string[], more: (key: string) => object = () => ({})): Record<string, object> {
  const descriptor = (messageKey: string) => ({ source: "TEXT", surfaces: ["MOBILE_APP"], action: "RETRY", messageKey, ...more(messageKey) });
  return Object.fromEntries(keys.map((key, index) => [`TEXT_${index}`, descriptor(key)]));
}

export interface Finding {
  rule: string;
  level: string;
  message: string;
}

export function findingsIn(json: string): Finding[] {
  return (JSON.parse(json) as { findings: Finding[] }).findings;
}
