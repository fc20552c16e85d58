import { own } from "../../typescript/runtime/objects.js";
import { TABLES } from "../catalog.js";
import type { OperationId, OperationRow } from "./descriptor.js";

export function rowOf(operation: string): OperationRow {
  const row = own(TABLES.operations, operation);
  if (!row) throw new TypeError(`${operation} is not an operation of the catalog.`);
  return row;
}

/** The path of `operation`, with each parameter and each piece of text between them as a router spells it. */
export function spelledPath(operation: OperationId, parameter: (name: string, after: string) => string, text: (piece: string) => string): string {
  const pieces = rowOf(operation)[1].split(/[{}]/);
  return pieces.map((piece, index) => (index % 2 === 0 ? text(piece) : parameter(piece, pieces[index + 1] ?? ""))).join("");
}

/** In the syntax that Express 4 and 5 share. */
export function expressPath(operation: OperationId): string {
  const parameter = (name: string, after: string): string => {
    if (/^\w/.test(after)) throw new TypeError(`Express cannot tell where {${name}} ends in the path of ${operation}.`);
    return `:${name}`;
  };
  return spelledPath(operation, parameter, (piece) => piece.replace(/[:()+!$]/g, "\\$&"));
}

export function methodOf(operation: OperationId): string {
  return rowOf(operation)[0];
}

/** Whether a request with `method` is one for `operation`. A router answers HEAD with the handler of GET. */
export function takesMethod(operation: OperationId, method: string): boolean {
  return methodOf(operation) === method || (method === "HEAD" && methodOf(operation) === "GET");
}
