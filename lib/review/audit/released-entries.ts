import type { Vote } from "../../contract/vote.ts";
import type { Sql } from "../../db/sql.ts";
import type { AuditEntry } from "../../db/tables/audit-entries.ts";
import { findTask } from "../../db/tables/tasks.ts";
import type { Act } from "../acts.ts";
import { imagesOf } from "../tasks/task.ts";

// Release 0.1 stored a route's summary and the request. Here they are read as the acts that they stood for.

type Request = Record<string, unknown>;

/** By the start of the stored words. */
const ENTRIES = Object.entries({
  "Add a finding": "finding",
  "Rewrite a finding": "finding",
  "Withdraw a finding": "finding-withdrawn",
  "Confirm, correct": "check",
  "Take back people's answer": "check-withdrawn",
  "Class a check": "fault",
  "Take back a check's": "fault-withdrawn",
  "Say whether": "fit",
  "Take back people's fit": "fit-withdrawn",
  "Rate an image": "rating",
  "Take back a rating": "rating-withdrawn",
  "Give one image": "score",
  "Take back the score": "score-withdrawn",
  "Add a fix": "fix",
  "Rewrite a fix": "fix",
  "Remove a fix": "fix-removed",
  "Compose the next": "composition",
  "Take back the composition": "composition-withdrawn",
  "Retire an image": "image-retired",
  "Add an image": "image-joined",
  "Give the batch a goal": "goal",
  "Accept, send back": "signoff",
  "Start the next round": "reopen",
});

const EVENTS = Object.entries<Act["type"]>({
  Vote: "vote.cast",
  "Undo a vote": "vote.undone",
  "Put a task aside": "task.skipped",
  "Rule on": "ruling.made",
  "Take a pair's ruling back": "ruling.taken-back",
  "Add batches": "batches.uploaded",
  "Import comparisons": "comparisons.imported",
  Download: "file.downloaded",
  "Sign in": "session.begun",
  "Sign out": "session.ended",
  "Change one's password": "password.changed",
  "Become the first lead": "link.used",
  "Join by invitation": "link.used",
  "Set a new password": "link.used",
  "Make an invitation": "invitation.made",
  "Withdraw an invitation": "invitation.withdrawn",
  "Make an API token": "token.made",
  "Revoke an API token": "token.revoked",
  "Make a link that resets": "reset-link.made",
  "Remove a person": "person.removed",
  "Change a person's role": "role.changed",
  "Exclude a person": "person.excluded",
  "Bring a person": "person.included",
});

async function imagesIn(
  sql: Sql,
  { task, position, left, middle, right, sha256, image, base }: Request,
): Promise<string[]> {
  const found = typeof task === "string" && (await findTask(sql, task));
  const named = found ? imagesOf(found) : [left, middle, right, sha256 ?? image ?? base];
  return (typeof position === "number" ? [named[position]] : named).filter((hash) => typeof hash === "string");
}

function settingsIn({ folder, ...values }: Request, batchId: string | null): Act[] {
  const scope = batchId ? `batch:${batchId}` : folder ? `folder:${String(folder)}` : "";
  return Object.entries(values).map(([key, value]) => {
    return {
      type: "setting.changed",
      scope,
      name: key === "autoAccept" ? "auto-accept" : key,
      value: value ?? undefined,
    };
  });
}

/** None where the entry does not say enough, as when its request was too long to be kept. */
export async function releasedActs(sql: Sql, { action, detail, batchId }: AuditEntry): Promise<Act[]> {
  const request = JSON.parse(detail ?? "{}") as Request;
  if ("characters" in request) return [];
  const images = await imagesIn(sql, request);
  const typeIn = <Type>(table: [string, Type][]): Type | undefined =>
    table.find(([start]) => action.startsWith(start))?.[1];
  const [entryType, type] = [typeIn(ENTRIES), typeIn(EVENTS)];
  if (entryType) {
    const entry = { result: "accepted", goal: request, ...request, type: entryType };
    return [
      { type: "entry.recorded", entry, images: entryType === "finding-withdrawn" ? [] : images } as unknown as Act,
    ];
  }
  if (!type) return action.startsWith("Change") ? settingsIn(request, batchId) : [];
  if (request.task && images.length === 0) return [];
  const known = {
    images,
    vote: request as Vote,
    keptAside: 0,
    person: { id: "", name: request.person },
    kind: action.startsWith("Become") ? "first-lead" : action.startsWith("Join") ? "invitation" : "reset",
    file: request.format ? `the ${String(request.format)} export` : "JUDGEMENT.md",
  };
  return [{ ...request, ...known, type } as unknown as Act];
}
