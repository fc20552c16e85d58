import type { Values } from "../../typescript/runtime/wire.js";
import { type FieldCode, TABLES, WRITER } from "../catalog.js";
import type { ContextOf, ErrorCode, ErrorDescriptor, Named, NeedingNone } from "./descriptor.js";
import { callSite, type Fault, raisedFault } from "./fault.js";

/** Kept beside the errors, so that no spread, serializer or error page can reach private detail. */
const FAULTS = new WeakMap<object, Fault>();

/** A fault on its way to the boundary. */
export class Raised extends Error {
  constructor(fault: Fault) {
    super(fault.code);
    this.name = "Failure";
    FAULTS.set(this, fault);
  }

  toJSON(): never {
    throw new TypeError(`The failure ${this.message} is not data: return it or throw it.`);
  }
}

/** One of the catalog's errors, to return or to throw. Each method gives a new failure. */
export class Failure<Code extends ErrorCode = ErrorCode> extends Raised {
  readonly descriptor: ErrorDescriptor<Code>;

  constructor(descriptor: ErrorDescriptor<Code>, fault: Fault) {
    super(fault);
    this.descriptor = descriptor;
  }

  /** With values that are logged and never sent. */
  withPrivate(values: object): Failure<Code> {
    return changed(this, ({ privateValues }) => ({ privateValues: { ...privateValues, ...values } }));
  }

  /** With the error behind this one, which is logged and never sent. */
  withCause(cause: unknown): Failure<Code> {
    return changed(this, ({ causes }) => ({ causes: [...causes, cause] }));
  }

  /** Tells the client, in `Retry-After`, how long to wait. */
  withRetryAfter(seconds: number): Failure<Code> {
    const isDelay = Number.isSafeInteger(Math.ceil(seconds));
    return changed(this, ({ defects }) => (isDelay ? { retryAfter: Math.max(0, seconds) } : { defects: [...defects, "the retry delay is no number of seconds"] }));
  }

  /** With an error about the field at the JSON `pointer`. The operation must declare that one too. */
  withField<Field extends FieldCode>(pointer: string, descriptor: ErrorDescriptor<Field> & NeedingNone<ContextOf<Field>>): Failure<Code | Field>;
  withField<Field extends FieldCode>(pointer: string, descriptor: ErrorDescriptor<Field>, context: Named<ContextOf<Field>>): Failure<Code | Field>;
  withField(pointer: string, descriptor: unknown, given?: unknown): Failure {
    const field = raisedFault(descriptor, given);
    const { code = "", context } = field;
    const canBeField = field.kind === "raised" && WRITER.wire.field !== undefined && !TABLES.withoutOwnCode.includes(code);
    const extras: Values = Object.keys(field.privateValues).length > 0 ? { [pointer]: field.privateValues } : {};
    return changed(this, ({ fields, defects, privateValues }) => ({
      fields: [...fields, { pointer, code, context }],
      defects: [...defects, ...field.defects, ...(canBeField ? [] : [`the error at ${pointer} cannot be about a field`])],
      privateValues: { ...privateValues, ...extras },
    }));
  }
}

/** The failure `descriptor`. Of `context`, the keys that it declares are sent, and the rest is logged. */
export function fail<Code extends ErrorCode>(descriptor: ErrorDescriptor<Code> & NeedingNone<ContextOf<Code>>): Failure<Code>;
export function fail<Code extends ErrorCode>(descriptor: ErrorDescriptor<Code>, context: Named<ContextOf<Code>>): Failure<Code>;
export function fail(descriptor: ErrorDescriptor, context?: unknown): Failure {
  return new Failure(descriptor, { ...raisedFault(descriptor, context), raisedAt: callSite() });
}

/** Whether `value` came from `fail`. */
export function isFailure(value: unknown): value is Failure {
  return value instanceof Failure;
}

export function faultOf(value: Raised): Fault;
export function faultOf(value: unknown): Fault | undefined;
export function faultOf(value: unknown): Fault | undefined {
  return value instanceof Raised ? FAULTS.get(value) : undefined;
}

/** A failure may be a constant that requests share, so none is changed in place. */
function changed<Code extends ErrorCode>(failure: Failure<Code>, change: (fault: Fault) => Partial<Fault>): Failure<Code> {
  const fault = faultOf(failure);
  return new Failure(failure.descriptor, { ...fault, ...change(fault) });
}
