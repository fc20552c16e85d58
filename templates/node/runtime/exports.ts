export { fail, type Failure, isFailure } from "./failure.js";
export { type ApiResult, type FailureOf, ok, type Success, type SuccessOptions } from "./success.js";
export type { ContextOf, ErrorCode, ErrorContext, ErrorDescriptor, OperationId, PathParameters } from "./descriptor.js";
export type { Log, LogEntry } from "./log.js";
export type { BoundaryOptions, LayerOptions } from "./serving.js";
export type { NoContext } from "../../typescript/runtime/wire.js";
