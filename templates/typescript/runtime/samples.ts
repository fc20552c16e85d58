import { own } from "./objects.js";
import { sentAs } from "./template.js";
import { type Contract, type ContextKind, matchesError, type Values } from "./wire.js";
import { type Occurrence, type WireResponse, writeFailure, type Writer } from "./write.js";

const SAMPLE_REQUEST_ID = "req_00000000-0000-4000-8000-000000000000";

/** For an error of a catalog that gives no statuses. */
const SAMPLE_STATUS = 400;

/** What a failure can carry besides its values. */
export interface ResponseExtras<Code extends string = string> {
  /** In seconds. */
  readonly retryAfter?: number;
  readonly fields?: readonly { readonly pointer: string; readonly code: Code; readonly context?: Values }[];
}

/** The response that sends `code`. */
export function sampleResponse(
  writer: Writer,
  code: string,
  given?: Values,
  requestId: string = SAMPLE_REQUEST_ID,
  { retryAfter, fields = [] }: ResponseExtras = {},
): WireResponse {
  const { contract, wire } = writer;
  if (fields.length > 0 && wire.field === undefined) throw new TypeError("This API's failures have no `$fields`.");
  const failure = {
    ...sample(contract, code, given, requestId),
    retryAfter,
    fields: fields.map((field) => ({ ...sample(contract, field.code, field.context, requestId), pointer: field.pointer })),
  };
  const status = wire.isEnvelope ? 200 : sentAs(wire, code).status || SAMPLE_STATUS;
  return writeFailure(writer, failure, status, { requestId, path: "/", timestamp: "2000-01-01T00:00:00.000Z" });
}

function sample(contract: Contract, code: string, given: Values = {}, requestId: string): Occurrence {
  const shape = own(contract.errors, code);
  if (!shape) throw new TypeError(`${code} is not a code of this entry point.`);
  const [source, action, ...keys] = shape;

  const context = { ...given };
  for (const key of keys.filter((key) => !key.endsWith("?"))) {
    context[key] = own(given, key) ?? sampleValue(key, own(contract.contextKinds, key));
  }
  const error = { error_code: code, error_source: source, error_action: action, error_context: context, request_id: requestId };
  if (!matchesError(contract, error)) {
    throw new TypeError(`The server never sends ${JSON.stringify(error)}: check the context and the request id.`);
  }
  return { code, context };
}

function sampleValue(key: string, kind: ContextKind = "string"): unknown {
  return { string: key, number: 1, boolean: true, strings: [key] }[kind];
}
