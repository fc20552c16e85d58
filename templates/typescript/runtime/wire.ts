import { isObject, own } from "./objects.js";

/** `req_` and a UUID v4. */
export const REQUEST_ID_PATTERN = /^req_[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;

/** An error as the server sends it. */
export interface WireError<Code = string, Source = string, Action = string, Context = Readonly<Record<string, unknown>>> {
  /** What went wrong. Feature code asks a predicate and leaves this alone. */
  readonly error_code: Code;
  /** The server domain that raised it. */
  readonly error_source: Source;
  /** What the client should do about it. Branch on this first. */
  readonly error_action: Action;
  /** The values that its message shows. */
  readonly error_context: Context;
  /** Finds this request in the server's logs. */
  readonly request_id: string;
}

/** An error that this build does not know exactly. Its action and request id still serve. */
export type UnrecognizedError = WireError;

/** The context of an error that has none. Unlike `{}`, it takes no key. */
export type NoContext = { readonly __none?: never };

/** The body of a success. */
export interface SuccessEnvelope<Data = unknown> {
  readonly ok: true;
  readonly data: Data;
}

/** The body of a failure. */
export interface FailureEnvelope<Known> {
  readonly ok: false;
  readonly error: Known;
}

/** All that the guards know of a catalog, kept small because every client loads it. */
export interface Contract {
  readonly errors: Readonly<Record<string, readonly [source: string, action: string, ...contextKeys: string[]]>>;
  /** A key that is not listed holds either. */
  readonly contextKinds: Readonly<Record<string, "string" | "number">>;
}

/** Whether `value` is exactly one of the contract's errors. */
export function matchesError(contract: Contract, value: unknown): boolean {
  if (!hasSize(value, 5)) return false;
  const { error_code: code, error_source, error_action, error_context: context, request_id: id } = value;
  const shape = typeof code === "string" && own(contract.errors, code);
  if (!shape) return false;
  const [source, action, ...keys] = shape;
  return (
    error_source === source &&
    error_action === action &&
    typeof id === "string" &&
    REQUEST_ID_PATTERN.test(id) &&
    hasSize(context, keys.length) &&
    keys.every((key) => isContextValue(own(context, key), own(contract.contextKinds, key)))
  );
}

/** Whether `value` is exactly a success, or a failure with one of the contract's errors. */
export function matchesEnvelope(contract: Contract, value: unknown): boolean {
  if (!hasSize(value, 2)) return false;
  const { ok, data, error } = value;
  return ok === true ? data !== undefined : ok === false && matchesError(contract, error);
}

/** Whether `value` is a string or a finite number, and of `kind` if one is given. */
export function isContextValue(value: unknown, kind?: string): value is string | number {
  return (typeof value === "string" || Number.isFinite(value)) && (kind ?? typeof value) === typeof value;
}

function hasSize(value: unknown, size: number): value is Readonly<Record<string, unknown>> {
  return isObject(value) && Object.keys(value).length === size;
}
