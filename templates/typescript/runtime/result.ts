import { isObject } from "./objects.js";
import type { UnrecognizedError } from "./wire.js";

/** The operation succeeded. */
export interface SuccessResult<Data = unknown> {
  readonly type: "success";
  readonly data: Data;
}

/** The operation failed with an error that this build knows exactly. */
export interface FailureResult<Known> {
  readonly type: "failure";
  readonly error: Known;
}

/** The operation failed with an error that is newer than this build, or has changed since. */
export interface UnrecognizedResult {
  readonly type: "unrecognized";
  readonly error: UnrecognizedError;
}

/** The API did not answer: the body is a proxy's page, say, or has no code. */
export interface TransportResult {
  readonly type: "transport";
  readonly status: number;
}

/** The operation failed and a global handler has dealt with it. Nothing is left to show. */
export interface HandledResult {
  readonly type: "handled";
  /** The action whose handler ran. */
  readonly action: string;
  /** Finds this request in the server's logs. */
  readonly requestId: string;
}

/** What a response comes to. */
export type Result<Data, Known> = SuccessResult<Data> | FailureResult<Known> | UnrecognizedResult | TransportResult;

type Handlers = Readonly<Record<string, "caller" | ((error: UnrecognizedError) => unknown) | undefined>>;

/** Holds plain JavaScript to what the types ask: a handler that is misplaced would silently never run. */
export function checkHandlers(handlers: unknown, actions: readonly string[], required: readonly string[]): Handlers {
  const given = isObject(handlers) ? handlers : {};
  for (const action of actions) {
    const handler = given[action];
    const isOptedOut = handler === "caller" || (handler === undefined && !required.includes(action));
    if (typeof handler !== "function" && !isOptedOut) {
      throw new TypeError(`createApiBoundary(handlers) needs handlers.${action} to be a function or "caller".`);
    }
  }
  return given as Handlers;
}

/** Gives a failure, recognized or not, to the handler for its action, if there is one. */
export function handleGlobally<Data, Known extends UnrecognizedError>(
  handlers: Handlers,
  result: Result<Data, Known>,
): Result<Data, Known> | HandledResult {
  if (result.type === "success" || result.type === "transport") return result;
  const { error_action: action, request_id: requestId } = result.error;
  // A handler may be a method of a class. Only capitals name an action, so `toString` is never taken for one.
  const handler = action === action.toUpperCase() ? handlers[action] : undefined;
  if (typeof handler !== "function") return result;
  handler.call(handlers, result.error);
  return { type: "handled", action, requestId };
}
