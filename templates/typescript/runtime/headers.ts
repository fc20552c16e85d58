/** A response's headers, as `fetch`, axios or Node gives them. */
export type ResponseHeaders = { get(name: string): unknown } | Readonly<Record<string, unknown>>;

/** The header called `name`, which is in lower case. */
export function headerOf(headers: ResponseHeaders | undefined, name: string): string | undefined {
  const value =
    typeof headers?.get === "function"
      ? (headers as { get(name: string): unknown }).get(name)
      : Object.entries(headers ?? {}).find(([key]) => key.toLowerCase() === name)?.[1];
  return typeof value === "string" ? value : undefined;
}

/** The seconds that a `Retry-After` asks for. It is a number of them, or a date. */
export function retryDelay(header = ""): number | undefined {
  if (/^\s*\d+\s*$/.test(header)) return Number(header);
  const delay = header.endsWith("GMT") ? Date.parse(header) - Date.now() : NaN;
  return Number.isNaN(delay) ? undefined : Math.max(0, Math.ceil(delay / 1000));
}
