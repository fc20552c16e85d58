import type { ResponseHeaders } from "./headers.js";
import { type CallOptions, type Endpoint, type FetchInit, prepare, type Request, type RequestHeaders } from "./request.js";
import type { HandledResult, Result, SuccessResult } from "./result.js";
import type { WireError } from "./wire.js";

/** As much of `fetch` as a client uses. */
export type Fetch = (
  url: string,
  init: FetchInit,
) => Promise<{ readonly status: number; readonly headers: ResponseHeaders; text(): Promise<string> }>;

/** Where a client sends its calls, and how. */
export interface Connection {
  /** What stands before each operation's path. `""` is a page's own origin. */
  readonly baseUrl: string;
  /** Sent with every call. A function is asked each time, so it can give a fresh token. */
  readonly headers?: RequestHeaders | (() => RequestHeaders | Promise<RequestHeaders>) | undefined;
  /** By default, the global one. */
  readonly fetch?: Fetch | undefined;
}

/** What a call comes to. A network error, a timeout and an abort are `transport`, with status 0. */
export type CallResult<Data = unknown, Known = WireError> = Result<Data, Known> | HandledResult;

/** One operation's method. Its argument may be left out if all of its parts may. */
export type Call<Parts, Data, Known> = (
  ...request: Partial<Parts> extends Parts ? [request?: Parts & CallOptions] : [request: Parts & CallOptions]
) => Promise<CallResult<Data, Known>>;

type Reader = (status: number, body: unknown, headers?: ResponseHeaders) => CallResult;

/** A method for each of `endpoints`. */
export function clientOf(endpoints: Readonly<Record<string, Endpoint>>, connection: Connection, read: Reader): unknown {
  if (typeof connection.baseUrl !== "string") throw new TypeError("createClient(options) needs options.baseUrl to be a string.");
  const base = connection.baseUrl.replace(/\/$/, "");

  async function call(id: string, endpoint: Endpoint, request: Request = {}): Promise<CallResult> {
    // A browser's `fetch` must not be called as a method of anything else.
    const { headers, fetch = (globalThis as unknown as { fetch: Fetch }).fetch } = connection;
    const [path, init] = prepare(id, endpoint, request, typeof headers === "function" ? await headers() : headers);
    let answer: Parameters<Reader>;
    try {
      const response = await fetch(base + path, init);
      answer = [response.status, await response.text(), response.headers];
    } catch {
      return { type: "transport", status: 0 };
    }
    const result = read(...answer);
    const isUndeclared = result.type === "failure" && endpoint.codes?.includes(result.error.error_code) === false;
    return isUndeclared ? { type: "unrecognized", error: result.error } : result;
  }

  return Object.fromEntries(Object.entries(endpoints).map(([id, endpoint]) => [id, (request?: Request) => call(id, endpoint, request)]));
}

/** A result that is no success. */
export type Unsuccessful = Exclude<CallResult, SuccessResult>;

/** What {@link unwrap} throws. It is no class, so it is the same to ESM and CommonJS, and to Hermes. */
export interface ApiResultError extends Error {
  readonly name: "ApiResultError";
  readonly result: Unsuccessful;
}

/**
 * The data of a success, for libraries that expect anything else to throw.
 *
 * @throws ApiResultError, whose message is for logs.
 */
export function unwrap<Data>(result: CallResult<Data>): Data {
  if (result.type === "success") return result.data;
  throw Object.assign(new Error(summary(result)), { name: "ApiResultError", result });
}

/** The result for which {@link unwrap} threw `error`, if it did. */
export function thrownResult(error: unknown): Unsuccessful | undefined {
  return error instanceof Error && error.name === "ApiResultError" ? (error as ApiResultError).result : undefined;
}

function summary(result: Unsuccessful): string {
  if (result.type === "transport") return `The API did not answer (status ${String(result.status)}).`;
  if (result.type === "handled") return `The handler for ${result.action} has dealt with it.`;
  return `${result.error.error_code} ${result.error.request_id}`.trim();
}
