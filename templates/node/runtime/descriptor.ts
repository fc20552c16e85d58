import type { Values } from "../../typescript/runtime/wire.js";
import type { ContextByCode, Operations } from "../catalog.js";

/** The catalog's codes. */
export type ErrorCode = keyof ContextByCode;

/** The catalog's operations. */
export type OperationId = keyof Operations;

/** The path parameters of `Operation`. */
export type PathParameters<Operation extends OperationId> = Record<Operations[Operation]["parameter"], string>;

/** An entry of `ERROR_CATALOG`. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
export declare class ErrorDescriptor<Code extends ErrorCode = ErrorCode> {
  /** A spread leaves a private member out, so a copy is no descriptor. */
  private readonly isFromCatalog;
  readonly code: Code;
  readonly source: string;
  readonly surfaces: readonly string[];
  readonly action: string;
  readonly messageKey: string;
  readonly messageArgContextKeys: readonly string[];
}

/** Any error's values, with others beside them. */
export type ErrorContext = Values;

/** The values that `Code` needs. For one of several codes, those of them all. */
export type ContextOf<Code extends ErrorCode> = (Code extends unknown ? (values: ContextByCode[Code]) => void : never) extends (values: infer All) => void ? All : never;

/** Refuses a descriptor that comes without its values, in a way that makes the compiler name them. */
export type NeedingNone<Context> = Partial<Context> extends Context ? unknown : { readonly needsValues: Context };

/** No value has this type. It is there for the compiler to print, so that a message names the key. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
export declare class ValueOf<Key> {
  protected readonly key: Key;
}

/** `Context`, as a parameter's type. */
export type Named<Context> = { [Key in keyof Context]: Context[Key] | ValueOf<Key> };

export type OperationRow = readonly [method: string, path: string, codes: readonly string[]];

/** What a server needs of the catalog, besides the means to write a body. */
export interface Tables {
  readonly operations: Readonly<Record<string, OperationRow>>;
  readonly boundary?: { readonly invalid: string; readonly unexpected: string };
  /** The errors that only their status tells apart. */
  readonly withoutOwnCode: readonly string[];
  /** By action, the status that stands in for a 2xx where that would pass for a success. */
  readonly rawStatuses: Readonly<Record<string, number>>;
}

export function frozen(value: unknown): unknown {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
