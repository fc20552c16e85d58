import { own } from "./objects.js";
import { type Contract, type FailureEnvelope, matchesError } from "./wire.js";

const SAMPLE_REQUEST_ID = "req_00000000-0000-4000-8000-000000000000";

/** A failure of `code`. A value that is not given is 1 for a number and otherwise the key's own name. */
export function sampleFailure(
  contract: Contract,
  code: string,
  given: Readonly<Record<string, unknown>> = {},
  requestId: string = SAMPLE_REQUEST_ID,
): FailureEnvelope<unknown> {
  const shape = own(contract.errors, code);
  if (!shape) throw new TypeError(`${code} is not a code of this entry point.`);
  const [source, action, ...keys] = shape;

  const context = { ...given };
  for (const key of keys) context[key] = own(given, key) ?? (own(contract.contextKinds, key) === "number" ? 1 : key);
  const error = { error_code: code, error_source: source, error_action: action, error_context: context, request_id: requestId };
  if (!matchesError(contract, error)) {
    throw new TypeError(`The server never sends ${JSON.stringify(error)}: check the context and the request id.`);
  }
  return { ok: false, error };
}
