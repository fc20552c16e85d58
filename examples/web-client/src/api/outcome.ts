import type { CallResult, Fetch, HandledResult, WireError } from "@faultbook/reference-contracts";

import type { Wording } from "../language/language.ts";

const TIMEOUT_MS = 30_000;

/** A request that did not succeed, ready to show. */
export interface Problem {
  readonly message: Wording;
  /** A server that is newer than the page may send an action that the page does not know. */
  readonly action: string;
  readonly requestId: string | null;
  /** For the predicates. There is none when the API did not answer. */
  readonly error?: WireError;
}

/** What the views get from a facade. */
export type Outcome<Data> =
  | { readonly type: "success"; readonly data: Data; readonly requestId: string | null }
  | { readonly type: "problem"; readonly problem: Problem }
  | HandledResult;

/** Words an error with one surface's messages. */
type Describe = (error: WireError) => Wording;

export function problemOf(error: WireError, describe: Describe): Problem {
  return { message: describe(error), action: error.error_action, requestId: error.request_id, error };
}

/** Makes a call through a `fetch` that gives up in time, and that notes the request id, which a success's body lacks. */
export async function outcomeOf<Data>(call: (through: Fetch) => Promise<CallResult<Data>>, describe: Describe): Promise<Outcome<Data>> {
  let requestId: string | null = null;
  const result = await call(async (url, init) => {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    requestId = response.headers.get("x-request-id");
    return response;
  });
  switch (result.type) {
    case "success":
      return { ...result, requestId };
    case "failure":
    case "unrecognized":
      return { type: "problem", problem: problemOf(result.error, describe) };
    case "transport":
      return { type: "problem", problem: { message: (t) => t.unreachable, action: "RETRY", requestId } };
    case "handled":
      return result;
  }
}
