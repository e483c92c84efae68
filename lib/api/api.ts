import { NOBODY, type Actor } from "../accounts/actor.ts";
import type { Team } from "../accounts/team.ts";
import { API_ROOT } from "../contract/api-root.ts";
import { TiebreakError } from "../contract/error.ts";
import type { ReviewEvent } from "../review/review-event.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { admit, errorFor, recheck } from "./access.ts";
import { downloadedFile } from "./downloaded-file.ts";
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
  team: Team | null,
  route: Route,
  params: Record<string, string>,
  request: Request,
): Promise<Response> {
  let actor = NOBODY;
  try {
    const check = (): Promise<Actor> => admit(runtime, team, route, params, request.headers);
    actor = await check();
    const input = {
      runtime,
      team,
      actor,
      params,
      query: route.query && parseInput(route.query, Object.fromEntries(new URL(request.url).searchParams)),
      body: route.body && parseInput(route.body, await readJson(request, route.bodyLimit)),
      request,
      stillAllowed: recheck(actor, check),
      batch: () => runtime.batches.open(params.batch ?? ""),
      record: (event: ReviewEvent, batchId = params.batch) =>
        runtime.changes.record({ actor, batchId: batchId ?? null, events: [event] }),
    };
    const result = await route.handle(input);
    const file = downloadedFile(result);
    if (file !== null) await input.record({ type: "file.downloaded", file, ...(input.query as object) });
    return result instanceof Response ? result : json(result);
  } catch (error) {
    return failure(errorFor(actor, error));
  }
}

/** The whole HTTP API, as one function: it finds the route, checks the caller and the input, and shapes errors. */
export function createApi(runtime: Runtime, team: Team | null = null): Api {
  return async (request) => {
    const { pathname } = new URL(request.url);
    const matching = PATTERNS.filter(({ pattern }) => pattern.test(pathname));
    const found = matching.find(({ route }) => route.method === request.method);
    if (found) return answer(runtime, team, found.route, { ...found.pattern.exec(pathname)?.groups }, request);
    if (matching.length === 0) return failure(new TiebreakError("not-found", "unknown-route", `no route ${pathname}`));
    const allowed = matching.map(({ route }) => route.method).join(", ");
    const response = json({ error: { code: "wrong-method", message: `this route takes ${allowed}` } }, 405);
    response.headers.set("Allow", allowed);
    return response;
  };
}
