// What `catalog.ts.jinja` declares, with made-up names, so that the runtime can be checked without a catalog.

import type { NoContext } from "../typescript/runtime/wire.js";
import type { Writer } from "../typescript/runtime/write.js";
import type { ErrorDescriptor, Tables } from "./runtime/descriptor.js";

export interface ContextByCode {
  readonly WITH_VALUES: { readonly limit: number };
  readonly WITHOUT_VALUES: NoContext;
}

export interface Operations {
  readonly first: { readonly parameter: "id"; readonly code: "WITH_VALUES" };
  readonly second: { readonly parameter: never; readonly code: "WITHOUT_VALUES" };
}

export type FieldCode = "WITH_VALUES";

export const WRITER: Writer;
export const TABLES: Tables;
export const ERROR_CATALOG: { readonly [Code in keyof ContextByCode]: ErrorDescriptor<Code> };
