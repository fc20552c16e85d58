const TIMEOUT_MS = 30_000;

export interface ApiRequest {
  readonly method: "GET" | "POST" | "PUT";
  readonly path: string;
  readonly token?: string | undefined;
  readonly body?: unknown;
}

export interface Reply {
  /** 0 when no answer came. */
  readonly status: number;
  readonly body: string;
  readonly requestId: string | null;
}

/** Sends a request to the page's own origin. It never throws. */
export async function send({ method, path, token, body }: ApiRequest): Promise<Reply> {
  try {
    const response = await fetch(path, {
      method,
      headers: {
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "content-type": "application/json" }),
      },
      body: body === undefined ? null : JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return { status: response.status, body: await response.text(), requestId: response.headers.get("x-request-id") };
  } catch {
    return { status: 0, body: "", requestId: null };
  }
}

/** A template tag that keeps each value inside its own path segment or query value. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}
