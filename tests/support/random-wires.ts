import { pick, random } from "./random.js";
import type { ErrorCase, ResponseCase, SentError, WireCase } from "./wires.js";

const KEYS = ["a", "b", "code", "ok", "data", "@type", "__proto__", "0", "한 글", 'q"\\'];
const CONSTANTS = [true, false, null, 0, -1.5, "", "ok", "E1", "$$5", "</script>", [], {}];
const REQUEST_SLOTS = ["status", "requestId", "path", "timestamp"];
const ERROR_SLOTS = ["code", "source", "action", "message", "reason", "title", ...REQUEST_SLOTS];
const WIRE_CODES = [undefined, undefined, "e_1", "e_1", "024", 24, -402, 0, "a/b #", "코드", null];
const TEXTS = ["", "0", "$& {b} $$", '"\\\n\t', "</script>\u2028", "한도 😀"];
const NUMBERS = [0, 1, -1, 0.1, 1.0005, 1234567, 9007199254740991];

/** What each wire's errors carry, and the values to choose among. */
const VALUES: Record<string, unknown[]> = { n: NUMBERS, who: TEXTS, any: [...TEXTS, ...NUMBERS], flag: [true, false], tags: [[], TEXTS] };
const ERRORS: Record<string, Omit<ErrorCase, "action">> = {
  SHOP_PLAIN: { text: "No." },
  SHOP_COUNTED: { text: "{n, plural, =0 {None} one {# item} other {# items}} for {who}, {n, number, percent}.", messageArgContextKeys: ["n", "who"] },
  CART_MIXED: { text: "{any}: {flag, select, true {yes} other {no}} {tags}", messageArgContextKeys: ["any", "flag", "tags?"] },
};

function slot(name: string): string {
  return pick([`$${name}`, `$${name}`, `$${name}`, `\${${name}}`, `x\${${name}}x`, `\${status}-\${${name}}`]);
}

/** A mapping that has each of `parts` somewhere in it, among constants and other slots. */
function template(parts: string[], slots: string[], depth = 0): object {
  const filler = () => (random() < 0.5 ? pick(CONSTANTS) : slot(pick(slots)));
  const inner = depth < 2 ? parts.filter(() => random() < 0.3) : [];
  const nested = () => template(inner, slots, depth + 1);
  const values: unknown[] = [...parts.filter((part) => !inner.includes(part)), ...Array.from({ length: random() * 4 }, filler)];
  if (inner.length > 0) values.push(pick([nested, nested, () => [nested()], () => [{ kind: 1 }, { ...nested(), kind: 2 }]])());
  const keys = KEYS.map((key) => [random(), key] as const).sort(([a], [b]) => a - b);
  const isSpread = (value: unknown) => (value === "$context" || value === "$data") && random() < 0.4;
  return Object.fromEntries(values.map((value, index) => [isSpread(value) ? "..." : (keys[index]?.[1] ?? "z"), value]));
}

/** A catalog that the rules may or may not accept, with things to send. What they are read as is left open. */
export function randomWire(name: string): WireCase {
  const some = (...parts: string[]) => parts.filter(() => random() < 0.7);
  const hasFields = random() < 0.4;
  const wire = {
    success: random() < 0.3 ? "$data" : { ...template(["$data"], REQUEST_SLOTS), ...(random() < 0.6 && { isFine: true }) },
    failure: template([slot("code"), ...some("$context", "$message"), ...(hasFields ? ["$fields"] : [])], ERROR_SLOTS),
    field: hasFields ? template([slot("pointer"), "$code", ...some("$context")], ERROR_SLOTS) : undefined,
  };
  const errors = Object.entries(ERRORS).map(([code, error]) => {
    const wireCode = pick(WIRE_CODES);
    const status = pick([200, 400, 401, 404, 409, 422, 429, 500, 503]);
    return [code, { ...error, action: "RETRY", status, ...(wireCode !== undefined && { wireCode }) }] as const;
  });

  const occurrence = ([code, { messageArgContextKeys: keys = [] }]: (typeof errors)[number]): SentError => {
    const given = keys.filter((key) => !key.endsWith("?") || random() < 0.5).map((key) => key.replace("?", ""));
    return { code, context: Object.fromEntries(given.map((key) => [key, pick(VALUES[key] ?? [])])) };
  };
  const codes = errors.map(([code, { wireCode = code }]) => wireCode);
  const withOwnCode = errors.filter((_, at) => codes.every((code, other) => codes[at] !== null && (other === at || code !== codes[at])));
  const fields = () => withOwnCode.filter(() => hasFields && random() < 0.5).map((error) => ({ ...occurrence(error), pointer: pick(["/a/0", "/~1"]) }));
  const sent = [...errors, ...errors].map((error) => ({ status: error[1].status, sends: { ...occurrence(error), fields: fields() } }));
  const responses = [...sent, { status: 200, sends: { data: { id: 7, errorCode: "e_1" } } }];
  const contextKeys = { n: "number", who: "string", flag: "boolean", tags: "strings" };
  return { name, wire, contextKeys, errors: Object.fromEntries(errors), responses: responses as ResponseCase[] };
}
