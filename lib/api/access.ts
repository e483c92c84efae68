import { setTimeout } from "node:timers/promises";
import { NOBODY, SINGLE_USER, type Actor } from "../accounts/actor.ts";
import type { Team } from "../accounts/team.ts";
import { isUnder } from "../contract/batch-name.ts";
import { sha256 } from "../contract/digest.ts";
import { isTiebreakError, TiebreakError } from "../contract/error.ts";
import { assertGiven, UNREADABLE_BATCH } from "../review/listing/visible-batches.ts";
import { ownTask } from "../review/tasks/task.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Route } from "./route.ts";

/** Each of a reviewer's events costs a check and says only that something changed, so one in this time is plenty. */
const REVIEWER_RECHECK_MS = 1000;

/** Hashes are compared, so the time that it takes tells nothing of the token. */
function isScraper({ options: { metricsToken } }: Runtime, headers: Headers): boolean {
  const sent = headers.get("authorization")?.replace(/^Bearer +/i, "") ?? "";
  return metricsToken !== undefined && sha256(sent) === sha256(metricsToken);
}

/**
 * Who is calling, if they may. This is the one check of role and batch, made before a route sees its input. It goes
 * by the route's `access`, and by the `:batch` or `:task` in its path.
 */
export async function admit(
  context: Runtime,
  team: Team | null,
  { access, forPipelines, forScrapers }: Route,
  params: Record<string, string>,
  headers: Headers,
): Promise<Actor> {
  if (!team) return SINGLE_USER;
  if (access === "anyone" || (forScrapers && isScraper(context, headers))) return NOBODY;
  const actor = await team.identify(headers);
  if (!actor) throw new TiebreakError("unauthenticated", "signed-out", "sign in, or send a valid API token");
  if (actor.pipeline) {
    if (!forPipelines)
      throw new TiebreakError("forbidden", "pipeline-token", "a pipeline's token can only push, pull and wait");
    if (params.batch && !isUnder(actor.pipeline, await context.batches.nameOf(params.batch))) {
      throw new TiebreakError("not-found", "unknown-batch", `no batch ${params.batch} is under ${actor.pipeline}`);
    }
    return actor;
  }
  if (actor.role === "lead") return actor;
  if (access === "lead") throw new TiebreakError("forbidden", "leads-only", "only a lead may do this");
  if (params.batch) await assertGiven(context, actor, params.batch);
  if (params.task) await assertGiven(context, actor, (await ownTask(context, actor, params.task)).batchId);
  return actor;
}

/** For a long-lived response: whether `check` still admits the caller, in the same role. It may make a reviewer wait. */
export function recheck(actor: Actor, check: () => Promise<Actor>): () => Promise<boolean> {
  let due = 0;
  return async () => {
    if (due > performance.now()) await setTimeout(due - performance.now(), null, { ref: false });
    // Spread out, or all who heard of one change would be checked in the same instant ever after.
    if (actor.role !== "lead") due = performance.now() + REVIEWER_RECHECK_MS * (0.5 + Math.random());
    return check().then(
      ({ role }) => role === actor.role,
      () => false,
    );
  };
}

/** In place of messages that quote a file, or name a path on the server. */
const FOR_REVIEWERS = new Map([
  ["verdict-unreadable", UNREADABLE_BATCH],
  ["read-only", "this batch's folder is read-only, so no decision could be saved there"],
  ["folder-gone", "this batch's folder is no longer there"],
  ["disk-full", "no room is left on the server"],
  ["locked", "another program is writing to this batch; try again"],
]);

/** The cause of a broken verdict.json may quote it, ranking and all. */
export function errorFor(actor: Actor, error: unknown): unknown {
  if (actor.role === "lead" || !isTiebreakError(error)) return error;
  const message = FOR_REVIEWERS.get(error.code);
  return message ? new TiebreakError(error.kind, error.code, message) : error;
}
