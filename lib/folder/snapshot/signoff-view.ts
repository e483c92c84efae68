import type { SignoffEntry } from "../../contract/signoff-entries.ts";
import { objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { definedOnly } from "../projection/amend.ts";
import type { Snapshot } from "./snapshot.ts";

export interface SignoffView extends Pick<SignoffEntry, "result" | "by" | "at" | "subject"> {
  /** These two are for leads. */
  automatic?: boolean;
  round?: number;
  /** Files, under their present names. */
  chosen: string[];
  stale: boolean;
}

/** What a pipeline needs of a sign-off that holds. */
export interface Outcome extends Omit<SignoffView, "stale"> {
  reason: string | null;
  /** Rows of `fixes`, `fit` and `review.findings`, each with its image's `file`. */
  fixes: JsonObject[];
  fit: JsonObject[];
  findings: JsonObject[];
}

export function viewSignoff({ signoff, locations }: Snapshot): SignoffView | null {
  if (!signoff) return null;
  const { result, by, at, subject, automatic, round, stale } = signoff;
  const chosen = signoff.chosen.map((image) => locations.fileOf(image));
  return { result, by, at, subject, automatic, round, chosen, stale };
}

/** Null until there is a sign-off that holds. */
export function outcomeOf(snapshot: Snapshot): Outcome | null {
  const view = viewSignoff(snapshot);
  if (!view || view.stale) return null;
  const { stale, ...signoff } = view;
  const { items, fixes, fit, review } = snapshot.verdict;
  const files = new Map(objectsIn(items).map(({ id, file }) => [id, textIn(file)]));
  const withFiles = (rows: unknown): JsonObject[] =>
    objectsIn(rows).map((row) => definedOnly({ ...row, file: files.get(row.id), reviewed: undefined }));
  return {
    ...signoff,
    reason: snapshot.signoff?.reason ?? null,
    fixes: withFiles(fixes),
    fit: withFiles(fit),
    findings: withFiles((review as JsonObject).findings),
  };
}
