import { isObject, own } from "./objects.js";

/** An instance of a global class, if the app's own types have that class. */
type Global<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : never;

/** A body that is sent as it is, under the media type that `fetch` gives it. */
export type RawBody = Global<"FormData"> | Global<"Blob"> | Global<"URLSearchParams">;

/** A header whose value is `undefined` is left out. */
export type RequestHeaders = Readonly<Record<string, string | undefined>>;

/** What every call takes besides its operation's own parts. */
export interface CallOptions {
  /** They replace the client's headers of the same names. */
  readonly headers?: RequestHeaders | undefined;
  readonly signal?: Global<"AbortSignal"> | undefined;
}

/** What a client gives to `fetch`. */
export interface FetchInit {
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: string | RawBody;
  readonly signal?: Global<"AbortSignal">;
}

/** How one operation is called. */
export interface Endpoint {
  /** Such as `POST /shops/{shopId}/orders`. */
  readonly route: string;
  /** The codes that it declares. One that only the OpenAPI document names may send any. */
  readonly codes?: readonly string[];
  /** What joins a query value's items, for those that do not repeat their key. `[]` is `key[name]=value`, and `json` the whole value as JSON. */
  readonly separators?: Readonly<Record<string, string>>;
  /** Of a body that is not raw, unless it is `application/json`. */
  readonly mediaType?: string;
}

/** The parts of one call. */
export interface Request extends CallOptions {
  readonly path?: Readonly<Record<string, unknown>>;
  readonly query?: Readonly<Record<string, unknown>>;
  readonly body?: unknown;
}

/** The path and query of a call, and the rest of what `fetch` needs. */
export function prepare(id: string, endpoint: Endpoint, request: Request, shared: RequestHeaders = {}): [string, FetchInit] {
  const space = endpoint.route.indexOf(" ");
  const { body, signal } = request;
  const isRaw = isRawBody(body);
  const mediaType = body === undefined || isRaw ? undefined : (endpoint.mediaType ?? "application/json");
  const headers = new Map<string, string | undefined>();
  for (const [name, value] of [shared, { "content-type": mediaType }, request.headers ?? {}].flatMap((it) => Object.entries(it))) {
    headers.set(name.toLowerCase(), value);
  }
  const init = {
    method: endpoint.route.slice(0, space),
    headers: Object.fromEntries([...headers].filter((header): header is [string, string] => header[1] !== undefined)),
    ...(body !== undefined && { body: isRaw ? (body as RawBody) : bodyText(id, body, mediaType) }),
    ...(signal !== undefined && { signal }),
  };
  return [pathOf(id, endpoint.route.slice(space + 1), request.path ?? {}) + queryOf(endpoint, request.query ?? {}), init];
}

function isRawBody(value: unknown): boolean {
  return ArrayBuffer.isView(value) || /^\[object (ArrayBuffer|Blob|File|FormData|URLSearchParams)]$/.test(Object.prototype.toString.call(value));
}

function bodyText(id: string, body: unknown, mediaType: string | undefined): string {
  const json = JSON.stringify(body, (key, value: unknown) => {
    if (isRawBody(value)) throw new TypeError(`${id} cannot send the file at ${key} as text; make the body a FormData.`);
    return value;
  });
  if (mediaType !== "application/x-www-form-urlencoded" || !isObject(body)) return json;
  return Object.entries(body).flatMap(([key, value]) => queryPairs(key, value, isObject(value) ? "json" : undefined)).join("&");
}

function pathOf(id: string, template: string, values: Readonly<Record<string, unknown>>): string {
  return template.replace(/\{([^}]*)\}/g, (_, name: string) => {
    const text = [own(values, name)].flat().map(encoded).join(",");
    // A URL drops or follows these segments, whether or not they are encoded.
    if (!/^\.{0,2}$/.test(text)) return text;
    throw new TypeError(`${id} needs path.${name} to be a value other than nothing, "." and "..".`);
  });
}

function queryOf({ separators = {} }: Endpoint, values: Readonly<Record<string, unknown>>): string {
  const pairs = Object.entries(values).flatMap(([key, value]) => queryPairs(key, value, own(separators, key)));
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

/** As OpenAPI's styles have it. */
function queryPairs(key: string, value: unknown, separator: string | undefined): string[] {
  const isRecord = isObject(value) && !(value instanceof Date);
  if (value === undefined || value === null) return [];
  if (separator === "json" && !(value instanceof Date)) return [`${encoded(key)}=${encoded(JSON.stringify(value))}`];
  if (!isRecord && !Array.isArray(value)) return [`${encoded(key)}=${encoded(value)}`];
  const members = Object.entries(value).filter(([, member]) => member !== undefined && member !== null);
  if (separator === "[]") return members.flatMap(([name, member]) => queryPairs(`${key}[${name}]`, member, separator));
  if (separator === undefined) return members.flatMap(([name, member]) => queryPairs(isRecord ? name : key, member, separator));
  const items = members.flatMap(([name, member]): unknown[] => (isRecord ? [name, member] : [member]));
  return items.length > 0 ? [`${encoded(key)}=${items.map(encoded).join(encodeURI(separator))}`] : [];
}

function encoded(value: unknown): string {
  const text = value instanceof Date ? value.toISOString() : typeof value === "object" && value !== null ? JSON.stringify(value) : value;
  return encodeURIComponent((text ?? "") as string);
}
