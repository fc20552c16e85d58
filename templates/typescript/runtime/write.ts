import { formatError, type Locale } from "./messages.js";
import { plainNumber } from "./numbers.js";
import { own } from "./objects.js";
import { fill, sentAs, type Slot, type Template, type Wire } from "./template.js";
import { type Contract, declaredValues, type Values } from "./wire.js";

/** All that it takes to write one API's failures. */
export interface Writer {
  /** With each error's values, even those that only its message shows. */
  readonly contract: Contract;
  readonly wire: Wire;
  /** The default locale, if the wire has `$message`. */
  readonly locale?: Locale;
  /** Each status's phrase, if the wire has `$reason`. */
  readonly reasons?: Readonly<Record<string, string>>;
}

/** One error as it is sent once. */
export interface Occurrence {
  /** Its name in the catalog. */
  readonly code: string;
  /** Only the keys that the catalog declares are sent. */
  readonly context: Values;
  /** In seconds. */
  readonly retryAfter?: number | undefined;
  readonly fields?: readonly FieldOccurrence[] | undefined;
}

/** An error about the field at a JSON pointer. */
export type FieldOccurrence = Occurrence & { readonly pointer: string };

/** What a body can show of the request that it answers. */
export interface Exchange {
  readonly requestId: string;
  /** Without its query. */
  readonly path: string;
  readonly timestamp: string;
}

/** A response on the catalog's wire. */
export interface WireResponse<Body = unknown> {
  readonly status: number;
  /** Their names are in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  /** JSON, not yet turned into text. */
  readonly body: Body;
}

/** The response that sends `failure` with `status`. */
export function writeFailure(writer: Writer, failure: Occurrence, status: number, exchange: Exchange): WireResponse {
  const { retryAfter } = failure;
  const headers = {
    "content-type": writer.wire.contentType,
    // A cache could hand one request's failure to another, and takes a 200 for a success.
    "cache-control": "no-store",
    "x-request-id": exchange.requestId,
    ...(status === 401 && { "www-authenticate": "Bearer" }),
    // Rounded up, since a client that comes back early is refused again.
    ...(retryAfter !== undefined && { "retry-after": String(Math.ceil(retryAfter)) }),
  };
  return { status, headers, body: filled(writer, writer.wire.failure, failure, status, exchange) };
}

function filled(writer: Writer, template: Template, error: Occurrence & { pointer?: string }, status: number, exchange: Exchange): unknown {
  const { contract, wire, locale, reasons } = writer;
  const { code: name, fields = [] } = error;
  const [source, action] = own(contract.errors, name) ?? [];
  const context = declaredValues(contract, name, error.context);
  const field = (inner: FieldOccurrence): unknown => filled(writer, wire.field ?? null, inner, sentAs(wire, inner.code).status || status, exchange);
  const slots: Record<Exclude<Slot, "data">, () => unknown> = {
    action: () => action,
    code: () => sentAs(wire, name).code ?? undefined,
    context: () => context,
    fields: () => (fields.length > 0 ? fields.map(field) : undefined),
    message: () => locale && formatError({ error_code: name, error_context: context }, locale, plainNumber),
    path: () => exchange.path,
    pointer: () => error.pointer,
    reason: () => reasons?.[status] ?? "",
    requestId: () => exchange.requestId,
    source: () => source,
    status: () => status,
    timestamp: () => exchange.timestamp,
    title: () => name.slice(0, 1) + name.slice(1).toLowerCase().replace(/_/g, " "),
  };
  return fill(template, (slot) => own(slots, slot)?.());
}
