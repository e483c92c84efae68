import type * as z from "zod";
import type { Actor, Role } from "../accounts/actor.ts";
import type { Team } from "../accounts/team.ts";
import type { ReviewEvent } from "../review/review-event.ts";
import type { ServedBatch } from "../review/served-batch.ts";
import type { Runtime } from "../runtime/runtime.ts";

type ParamNames<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

export interface RouteInput<Path extends string, Query, Body> {
  runtime: Runtime;
  /** Null on a server without accounts. */
  team: Team | null;
  actor: Actor;
  params: Record<ParamNames<Path>, string>;
  query: Query;
  body: Body;
  request: Request;
  /** Whether the caller still has the rights that the route needs, for an answer that lasts. */
  stillAllowed: () => Promise<boolean>;
  /** Opens the batch that the path's `:batch` names. */
  batch: () => Promise<ServedBatch>;
  /** Records an act of the caller's that no use case publishes. The batch is the path's, unless another is given. */
  record: (event: ReviewEvent, batchId?: string) => Promise<unknown>;
}

export interface Route<Path extends string = string, Query = unknown, Body = unknown, Result = unknown> {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Under /api/v1, with `:name` for a parameter. */
  path: Path;
  summary: string;
  /** The least role that may call it. A reviewer must also have been given the `:batch`, or own the `:task`. */
  access: "anyone" | Role;
  /** A pipeline's token may call it too, for batches under its folder. Such a token may call no other route. */
  forPipelines?: true;
  /** The token for metrics may call it too. */
  forScrapers?: true;
  query?: z.ZodType<Query>;
  /** The schema of a JSON body. An empty body counts as `{}`. */
  body?: z.ZodType<Body>;
  /** In bytes, where the usual limit is too low. */
  bodyLimit?: number;
  /** A body that `handle` reads itself: for each media type, the schema that describes it and checks nothing. */
  accepts?: Record<string, z.ZodType>;
  /** The schema of the JSON answer; or its media type, where `handle` makes the `Response` itself. */
  response: z.ZodType<Result> | string;
  /** It answers 303, and never 200. */
  redirects?: true;
  handle(input: RouteInput<Path, Query, Body>): Promise<NoInfer<Result> | Response>;
}

/** Checks a route's handler against its schemas. */
export function route<Path extends string, Query = undefined, Body = undefined, Result = never>(
  definition: Route<Path, Query, Body, Result>,
): Route {
  return definition as unknown as Route;
}
