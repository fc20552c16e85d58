// Modules that export the same strict `isErrorData` as ours.
import { type Api, type ApiError, REQUEST_ID_PATTERN } from "./api.ts";

/** As in our output, since sorted codes compress better. */
function sorted(api: Api): ApiError[] {
  return api.errors.toSorted((a, b) => (a.code < b.code ? -1 : 1));
}

/** The least that a strict guard can be: what a careful person would write by hand. */
export function lookupTable(api: Api): string {
  const table = Object.fromEntries(
    sorted(api).map(({ code, source, action, context }) => [code, [source, action, ...context]]),
  );
  return `const table = ${JSON.stringify(table)};
const hasKeys = (value, count) =>
  typeof value === "object" && value !== null && !Array.isArray(value) && Object.keys(value).length === count;
export function isErrorData(value) {
  if (!hasKeys(value, 5) || !Object.hasOwn(table, value.error_code)) return false;
  const [source, action, ...keys] = table[value.error_code];
  const context = value.error_context;
  return value.error_source === source && value.error_action === action && /${REQUEST_ID_PATTERN}/.test(value.request_id) &&
    hasKeys(context, keys.length) && keys.every((key) => typeof context[key] === "string" || Number.isFinite(context[key]));
}
`;
}

/** zod and valibot spell this part alike. */
function variant({ code, source, action, context }: ApiError): string {
  return `s.strictObject({
  error_code: s.literal("${code}"),
  error_source: s.literal("${source}"),
  error_action: s.literal("${action}"),
  error_context: ${context.length > 0 ? `s.strictObject({ ${context.map((key) => `${key}: value`).join(", ")} })` : "empty"},
  request_id: requestId,
})`;
}

function schemas(library: string, requestId: string, api: Api): string {
  return `import * as s from "${library}";
const requestId = ${requestId};
const value = s.union([s.string(), s.number()]);
const empty = s.strictObject({});
const variants = [${sorted(api).map(variant).join(", ")}];
`;
}

export function valibotGuard(api: Api): string {
  return `${schemas("valibot", `s.pipe(s.string(), s.regex(/${REQUEST_ID_PATTERN}/))`, api)}
const schema = s.variant("error_code", variants);
export const isErrorData = (input) => s.is(schema, input);
`;
}

export function zodGuard(api: Api): string {
  return `${schemas("zod", `s.string().regex(/${REQUEST_ID_PATTERN}/)`, api)}
const schema = s.discriminatedUnion("error_code", variants);
export const isErrorData = (input) => schema.safeParse(input).success;
`;
}
