import { SINGLE_USER } from "../accounts/actor.ts";
import { TiebreakError } from "../contract/error.ts";
import { API_ROOT } from "../review/urls.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Api } from "./mount.ts";
import { parseInput, readJson } from "./read-input.ts";
import { failure, json } from "./responses.ts";
import type { Route } from "./route.ts";
import { ROUTES } from "./routes.ts";

const PATTERNS = ROUTES.map((route) => ({
  route,
  pattern: new RegExp(`^${API_ROOT}${route.path.replaceAll(".", "\\.").replace(/:(\w+)/g, "(?<$1>[\\w-]+)")}$`),
}));

async function answer(
  runtime: Runtime,
  route: Route,
  params: Record<string, string>,
  request: Request,
): Promise<Response> {
  const query = route.query && parseInput(route.query, Object.fromEntries(new URL(request.url).searchParams));
  const body = route.body && parseInput(route.body, await readJson(request));
  const result = await route.handle({
    runtime,
    actor: SINGLE_USER,
    params,
    query,
    body,
    request,
    stillAllowed: async () => true,
    batch: () => runtime.batches.open(params.batch ?? ""),
  });
  return result instanceof Response ? result : json(result);
}

/** The whole HTTP API, as one function: it finds the route, checks the input, and shapes errors. */
export function createApi(runtime: Runtime): Api {
  return async (request) => {
    const { pathname } = new URL(request.url);
    const matching = PATTERNS.filter(({ pattern }) => pattern.test(pathname));
    const found = matching.find(({ route }) => route.method === request.method);
    if (found) {
      return answer(runtime, found.route, { ...found.pattern.exec(pathname)?.groups }, request).catch(failure);
    }
    if (matching.length === 0) return failure(new TiebreakError("not-found", "unknown-route", `no route ${pathname}`));
    const allowed = matching.map(({ route }) => route.method).join(", ");
    const response = json({ error: { code: "wrong-method", message: `this route takes ${allowed}` } }, 405);
    response.headers.set("Allow", allowed);
    return response;
  };
}
