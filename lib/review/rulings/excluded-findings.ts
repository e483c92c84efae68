import { SERVER } from "../../accounts/actor.ts";
import type { EvidenceOf } from "../../contract/journal/evidence-entries.ts";
import type { NewJournalEntry } from "../../contract/journal/journal-entries.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";

/** Stands in for a question's key in a dirty mark: the findings must follow who is excluded. */
export const FINDINGS = "findings";

/** Sets aside the findings that excluded people wrote while reviewing, and puts back those of people who count again. */
export async function excludedFindingEntries({ db }: Context, { journal }: ServedBatch): Promise<NewJournalEntry[]> {
  const excluded = new Set((await db.user.findMany({ where: { excluded: true } })).map(({ id }) => id));
  const written = new Map<string, EvidenceOf<"finding">>();
  for (const entry of journal.entries) {
    if (entry.type === "finding") written.set(entry.key, entry);
    if (entry.type === "finding-withdrawn" && !entry.excluded) written.delete(entry.key);
  }
  return [...written.values()].flatMap(({ version, id, at, ...finding }): NewJournalEntry[] => {
    const { key, author } = finding;
    const counts = author.task === undefined || !excluded.has(author.id);
    if (counts === journal.evidence.findings.has(key)) return [];
    return [counts ? finding : { type: "finding-withdrawn", by: SERVER.name, key, excluded: true }];
  });
}
