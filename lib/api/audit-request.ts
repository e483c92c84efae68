import { audit } from "../accounts/audit.ts";
import { errorMessage } from "../contract/error.ts";
import type { Route, RouteInput } from "./route.ts";

/** Dealing changes nothing that anybody answers for, and a vote's own transaction writes its entry. */
const UNRECORDED = /\/tasks$|^\/tasks\/:task\/vote$/;

function isDownload(result: unknown): boolean {
  return result instanceof Response && /^attachment/.test(result.headers.get("Content-Disposition") ?? "");
}

/** Puts a write or a download that succeeded in the audit trail, so that no route has to remember to. */
export async function auditRequest(
  route: Route,
  input: RouteInput<string, unknown, unknown>,
  result: unknown,
): Promise<void> {
  if (route.audit === false || UNRECORDED.test(route.path) || (route.method === "GET" && !isDownload(result))) return;
  const { runtime, actor, query, body } = input;
  const { batch, task, ...params } = input.params as Record<string, string>;
  try {
    const owner = task ? await runtime.db.task.findUnique({ where: { id: task } }) : null;
    const deed = {
      // After a semicolon, a summary speaks of the route's use.
      action: route.summary.split(";")[0]!,
      batchId: batch ?? owner?.batchId,
      detail: route.audit ? route.audit(input, result) : { task, ...params, ...(query as object), ...(body as object) },
    };
    // A transaction waits for the disk, and so makes the write itself safe from a power cut.
    await runtime.db.$transaction((tx) => audit(tx, actor, deed));
  } catch (error) {
    // The deed is done, and an error would have the caller do it again.
    console.error(`Not in the audit trail: ${actor.name}, ${route.method} ${route.path}: ${errorMessage(error)}`);
  }
}
