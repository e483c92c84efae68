import type { Sql } from "../../db/sql.ts";
import { entriesWithoutSubjects, insertEntry } from "../../db/tables/audit-entries.ts";
import { insertSubjects, type AuditSubject } from "../../db/tables/audit-subjects.ts";
import { actsIn } from "../acts.ts";
import type { Changes, NamedBatch, Recorder } from "../changes.ts";
import { releasedActs } from "./released-entries.ts";
import { stateAfter, wasSoAlready } from "./repeats.ts";
import { subjectsOf } from "./subjects.ts";

/** A sign-off's fingerprints are in its folder, and would grow with the batch. */
function withoutFingerprints(key: string, value: unknown): unknown {
  return ["parts", "tallies", "counted", "loose"].includes(key) ? undefined : value;
}

export const recordAudit: Recorder = async (sql, changes) => {
  const subjects: AuditSubject[] = [];
  for (const change of changes) {
    const { actor, batchId, batch, at = new Date() } = change;
    const who = { actorId: actor.id, actorName: actor.name, token: actor.token ?? null };
    for (const act of actsIn(change)) {
      const state = await stateAfter(sql, act);
      if (state && (await wasSoAlready(sql, state))) continue;
      const what = { action: act.type, event: JSON.stringify(act, withoutFingerprints) };
      const id = await insertEntry(sql, { at, ...who, ...what, batchId, batchName: batch?.name ?? null });
      for (const subject of subjectsOf(id, act, batch)) subjects.push(subject);
      for (const subject of state ? [state.of, state.is] : []) subjects.push({ entryId: id, subject, file: null });
    }
  }
  await insertSubjects(sql, subjects);
};

/** Notes once which images the entries of release 0.1 are about, while the batch is at hand to name them. */
async function indexReleasedEntries(sql: Sql, batch: NamedBatch): Promise<void> {
  const entries = await entriesWithoutSubjects(sql, batch.id);
  if (entries.length === 0) return;
  await batch.images.recent();
  const subjects: AuditSubject[] = [];
  for (const entry of entries) {
    const acts = (await releasedActs(sql, entry)).filter((act) => "images" in act);
    // The empty subject marks the entry as done.
    subjects.push(...acts.flatMap((act) => subjectsOf(entry.id, act, batch)), {
      entryId: entry.id,
      subject: "",
      file: null,
    });
  }
  await insertSubjects(sql, subjects);
}

export function keepAuditTrail(changes: Changes): void {
  changes.addRecorder(recordAudit);
  changes.onOpen((batch) => indexReleasedEntries(changes.db.sql, batch));
}
