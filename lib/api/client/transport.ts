import { API_ROOT } from "../../contract/api-root.ts";

/** A refusal by the server, or with status 0, no answer at all. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    /** The rest of the server's `error`, such as a sign-off's `reasons`. */
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
}

const signedOutListeners = new Set<() => void>();

/** Hears when the server says that nobody is signed in. Gives the function that stops it. */
export function onSignedOut(listener: () => void): () => void {
  signedOutListeners.add(listener);
  return () => signedOutListeners.delete(listener);
}

/** Values that are empty, false or 0 are left out. */
export function withQuery(path: string, values: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

interface RequestOptions {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  body?: unknown;
  signal?: AbortSignal;
  /** It goes out even if the page is closing. */
  keepalive?: boolean;
}

/** The browser's one way to the API. `path` starts after /api/v1. */
export async function request<Result>(path: string, options: RequestOptions = {}): Promise<Result> {
  const response = await fetchOrThrow(API_ROOT + path, options);
  return response.json().catch(unreachable) as Promise<Result>;
}

export async function fetchOrThrow(url: string, { body, ...options }: RequestOptions = {}): Promise<Response> {
  const json =
    body === undefined ? {} : { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, { ...options, ...json }).catch(unreachable);
  if (!response.ok) throw refusal(response.status, await response.json().catch(() => null));
  return response;
}

function unreachable(): never {
  throw new ApiError(0, "unreachable", "The server cannot be reached.");
}

/** The error for a refused request. `body` is null where a proxy in front of the server answered with its own page. */
export function refusal(status: number, body: { error?: { code?: string; message?: string } } | null): ApiError {
  const { code = "http", message = `The server answered ${status}.`, ...details } = body?.error ?? {};
  if (code === "signed-out") signedOutListeners.forEach((listener) => listener());
  return new ApiError(status, code, message, details);
}
