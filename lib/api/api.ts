import { NOBODY, type Actor } from "../accounts/actor.ts";
import type { Team } from "../accounts/team.ts";
import { API_ROOT } from "../contract/api-root.ts";
import { TiebreakError } from "../contract/error.ts";
import { noteOnRequest } from "../log/log.ts";
import type { ReviewEvent } from "../review/review-event.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { admit, errorFor, recheck } from "./access.ts";
import { downloadedFile } from "./downloaded-file.ts";
import { logFailedSignIn } from "./failed-sign-in.ts";
import type { Api } from "./mount.ts";
import { parseInput, readJson, readQuery } from "./read-input.ts";
import { failure, json, withoutBody } from "./responses.ts";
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
  let body: unknown;
  noteOnRequest({ route: API_ROOT + route.path });
  try {
    const check = (): Promise<Actor> => admit(runtime, team, route, params, request.headers);
    actor = await check();
    if (team && actor !== NOBODY) noteOnRequest({ user: actor.name });
    const query = route.query && parseInput(route.query, readQuery(request));
    body = route.body && parseInput(route.body, await readJson(request, route.bodyLimit));
    const input = {
      runtime,
      team,
      actor,
      params,
      query,
      body,
      request,
      stillAllowed: recheck(actor, check),
      batch: () => runtime.batches.open(params.batch ?? ""),
      // HEAD downloads nothing.
      record: async (event: ReviewEvent, batchId = params.batch) =>
        request.method !== "HEAD" && runtime.changes.record({ actor, batchId: batchId ?? null, events: [event] }),
    };
    const result = await route.handle(input);
    const file = downloadedFile(result);
    if (file !== null) await input.record({ type: "file.downloaded", file, ...(input.query as object) });
    return result instanceof Response ? result : json(result);
  } catch (error) {
    await logFailedSignIn(runtime.db, route, request, body, error);
    return failure(errorFor(actor, error));
  }
}

function methodsOf({ method }: Route): string[] {
  return method === "GET" ? [method, "HEAD"] : [method];
}

async function dispatch(runtime: Runtime, team: Team | null, request: Request): Promise<Response> {
  const { pathname } = new URL(request.url);
  const matching = PATTERNS.filter(({ pattern }) => pattern.test(pathname));
  const found = matching.find(({ route }) => methodsOf(route).includes(request.method));
  if (found) return answer(runtime, team, found.route, { ...found.pattern.exec(pathname)?.groups }, request);
  if (matching.length === 0) return failure(new TiebreakError("not-found", "unknown-route", `no route ${pathname}`));
  const allowed = matching.flatMap(({ route }) => methodsOf(route)).join(", ");
  const response = json({ error: { code: "wrong-method", message: `this route takes ${allowed}` } }, 405);
  response.headers.set("Allow", allowed);
  return response;
}

/** The whole HTTP API, as one function: it finds the route, checks the caller and the input, and shapes errors. */
export function createApi(runtime: Runtime, team: Team | null = null): Api {
  return async (request) => {
    const response = await dispatch(runtime, team, request);
    return request.method === "HEAD" ? withoutBody(response) : response;
  };
}
