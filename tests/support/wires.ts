import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

import type { Result } from "../../templates/typescript/runtime/result.js";
import type { WireError } from "../../templates/typescript/runtime/wire.js";
import { root, scratch } from "./cli.js";

export interface SentError {
  code: string;
  context?: Record<string, unknown>;
  retryAfter?: number;
  fields?: (SentError & { pointer: string })[];
}

export interface Response {
  status: number;
  headers?: Record<string, string>;
  body?: unknown;
  text?: string;
}

export interface ResponseCase extends Response {
  about: string;
  sends?: SentError | { data: unknown };
  reads: Result<unknown, WireError>;
  shows?: string;
}

export interface ErrorCase {
  action: string;
  text: string;
  status?: number;
  wireCode?: string | number | null;
  messageArgContextKeys?: string[];
}

/** A file of `tests/conformance/wires`, whose README says what the keys mean. */
export interface WireCase {
  name: string;
  wire: unknown;
  contextKeys?: Record<string, string>;
  errors: Record<string, ErrorCase>;
  responses: ResponseCase[];
}

const FOLDER = join(root, "tests/conformance/wires");

export const WIRES = readdirSync(FOLDER).map((file) => ({
  ...(JSON.parse(readFileSync(join(FOLDER, file), "utf8")) as WireCase),
  name: basename(file, ".json"),
}));

export function textOf({ text, body }: Response): string {
  return text ?? JSON.stringify(body);
}

/** A scratch folder with the case's catalog, whose one operation, `POST /`, can send every error. */
export function catalogFolder({ wire, contextKeys, errors }: Omit<WireCase, "name" | "responses">): string {
  const sourceOf = (code: string) => code.replace(/_.*/, "");
  const each = <Value>(value: (code: string, error: ErrorCase) => [string, Value]) =>
    Object.fromEntries(Object.entries(errors).map(([code, error]) => value(code, error)));
  const catalog = {
    format: 1,
    name: "Conformance",
    version: "1.0.0",
    wire,
    contextKeys,
    sources: each((code) => [sourceOf(code), "A source."]),
    errors: each((code, error) => [code, { ...error, text: undefined, source: sourceOf(code), surfaces: ["MOBILE_APP"], messageKey: code }]),
    operations: { call: { route: "POST /", surfaces: ["MOBILE_APP"], errors: Object.keys(errors) } },
    locales: { en: "en.json" },
    targets: { rust: { out: "errors.rs" }, typescript: { out: "typescript" }, openapi: { out: "openapi.json" } },
  };
  const texts = { ...each((code, { text }) => [code, text]), "api.error.fallback": "Something went wrong." };
  return scratch({ "catalog.yaml": JSON.stringify(catalog, null, 1), "en.json": JSON.stringify(texts) });
}
