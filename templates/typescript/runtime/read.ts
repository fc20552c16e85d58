import { type ResponseHeaders, headerOf, retryDelay } from "./headers.js";
import { isObject, own } from "./objects.js";
import type { Result } from "./result.js";
import { capture, hasConstants, scalarText, sentAs, type Slots, type Wire } from "./template.js";
import { type Contract, declaredValues, matchesEnvelope, matchesError, type WireError } from "./wire.js";

const NO_CONTENT = 204;

/** For each wire that has had a failure, its errors' names by the text of their codes. */
const indexes = /* @__PURE__ */ new WeakMap<Wire, Map<string, string[]>>();

/** Sorts a response into one of the four results. `body` is its text, or that text parsed. */
export function readResult<Data, Known>(
  contract: Contract,
  wire: Wire,
  status: number,
  body: unknown,
  headers?: ResponseHeaders,
): Result<Data, Known> {
  const [json, is2xx] = [parse(body), status >= 200 && status < 300];
  if (is2xx && json !== undefined) {
    const isMarked = wire.successMarks === undefined || hasConstants(wire.successMarks, json);
    // A key beside `data` is let through, so that adding one breaks no installed app.
    const { data = wire.isEnvelope ? undefined : null } = capture(wire.success, json);
    if (data !== undefined && (isMarked || (status === NO_CONTENT && json === null))) return { type: "success", data: data as Data };
  }
  if (typeof json === "object" && json !== null) {
    const sent = capture(wire.failure, json);
    const error = wire.isEnvelope ? is2xx && hasConstants(wire.failure, json) && asSent(sent) : received(contract, wire, sent, status, headers);
    const isKnown = wire.isEnvelope ? matchesEnvelope(contract, json) : matchesError(contract, error);
    if (error && isKnown) return { type: "failure", error: error as Known };
    if (error && (wire.isEnvelope ?? error.error_code !== "")) return { type: "unrecognized", error };
  }
  return { type: "transport", status };
}

/** An empty body is `null`, and one that is not JSON is `undefined`. */
function parse(body: unknown): unknown {
  if (typeof body !== "string") return body ?? null;
  try {
    return JSON.parse(body.replace(/^\uFEFF/, "") || "null");
  } catch {
    return undefined;
  }
}

/** The envelope's error, which says all about itself. */
function asSent({ code, source, action, context, requestId }: Slots): WireError | undefined {
  return typeof code === "string" && typeof source === "string" && typeof action === "string" && typeof requestId === "string"
    ? { error_code: code, error_source: source, error_action: action, error_context: isObject(context) ? context : {}, request_id: requestId }
    : undefined;
}

/** The error with all that the response says of it. */
function received(contract: Contract, wire: Wire, sent: Slots, status: number, headers: ResponseHeaders | undefined): WireError {
  const error = identified(contract, wire, sent, status, headerOf(headers, "x-request-id") ?? "");
  const items: unknown[] = Array.isArray(sent.fields) ? sent.fields : [];
  const fields = items.flatMap((item) => {
    const field = capture(wire.field ?? null, item);
    const pointer = scalarText(field.pointer);
    return pointer === undefined ? [] : { ...identified(contract, wire, field, status, error.request_id), pointer };
  });
  const delay = retryDelay(headerOf(headers, "retry-after"));
  return { ...error, ...(fields.length > 0 && { fields }), ...(delay !== undefined && { retry_after: delay }) };
}

/** The catalog's error that `sent` is, or else one under its code as it was sent. */
function identified(contract: Contract, wire: Wire, sent: Slots, status: number, requestId: string): WireError {
  const [code = "", message] = [scalarText(sent.code), scalarText(sent.message)];
  const context = isObject(sent.context) ? sent.context : {};
  // The response's status is its failure's, and would take a field's error for another.
  const name = nameOf(contract, wire, code, sent.pointer === undefined ? status : Number(scalarText(sent.status)));
  const [source, action] = own(contract.errors, name ?? "") ?? [
    // A foreign code that is spelled like one of the catalog's names must not pass for it.
    own(contract.errors, code) ? "" : (scalarText(sent.source) ?? ""),
    scalarText(sent.action) ?? actionFor(wire, status),
  ];
  return {
    error_code: name ?? code,
    error_source: source,
    error_action: action,
    error_context: name === undefined ? context : declaredValues(contract, name, context),
    request_id: scalarText(sent.requestId) ?? requestId,
    ...(message !== undefined && { message }),
  };
}

/** The status only chooses among several, so a gateway that changes it does no harm. */
function nameOf(contract: Contract, wire: Wire, code: string, status: number): string | undefined {
  const alike = indexOf(contract, wire).get(code) ?? [];
  return alike.find((name) => (alike.length === 1 && code !== "") || sentAs(wire, name).status === status);
}

function indexOf(contract: Contract, wire: Wire): Map<string, string[]> {
  let index = indexes.get(wire);
  if (index) return index;
  indexes.set(wire, (index = new Map<string, string[]>()));
  for (const name of Object.keys(contract.errors)) {
    const code = String(sentAs(wire, name).code ?? "");
    index.set(code, [...(index.get(code) ?? []), name]);
  }
  return index;
}

function actionFor({ actions }: Wire, status: number): string {
  return actions[String(status)] ?? actions[`${String(Math.floor(status / 100))}xx`] ?? actions["default"] ?? "";
}
