import type { SignoffEntry } from "../../contract/journal/signoff-entries.ts";
import { objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { definedOnly } from "../projection/amend.ts";
import { project } from "../projection/project.ts";
import type { ProjectionSource } from "../projection/source.ts";
import { evidenceRecords } from "./review-key.ts";
import { viewRequest, type RequestView } from "./round.ts";
import type { Snapshot } from "./snapshot.ts";

export interface SignoffView extends Pick<SignoffEntry, "result" | "by" | "at" | "subject"> {
  /** These two are for leads. */
  automatic?: boolean;
  round?: number;
  /** Files, under their present names. */
  chosen: string[];
  stale: boolean;
}

/** What a sign-off hands to whoever makes the images. */
export interface Handover {
  request: RequestView | null;
  /** Rows of `fixes`, `fit` and `review.findings`, each with its image's `file`. */
  fixes: JsonObject[];
  fit: JsonObject[];
  findings: JsonObject[];
}

/** What a pipeline needs of a sign-off that holds. */
export interface Outcome extends Omit<SignoffView, "stale">, Handover {
  reason: string | null;
}

export function viewSignoff({ signoff, locations }: Snapshot): SignoffView | null {
  if (!signoff) return null;
  const { result, by, at, subject, automatic, round, stale } = signoff;
  const chosen = signoff.chosen.map((image) => locations.fileOf(image));
  return { result, by, at, subject, automatic, round, chosen, stale };
}

export function handoverOf(
  stored: JsonObject,
  source: ProjectionSource,
  signoff: Pick<SignoffEntry, "result" | "request" | "reason">,
): Handover {
  const projection = project(stored, source, true);
  const { items, fixes, fit } = projection.verdict;
  const files = new Map(objectsIn(items).map(({ id, file }) => [id, textIn(file)]));
  const withFiles = (rows: unknown): JsonObject[] =>
    objectsIn(rows).map((row) => definedOnly({ ...row, file: files.get(row.id), reviewed: undefined }));
  return {
    request: viewRequest(signoff, source.locations),
    fixes: withFiles(fixes),
    fit: withFiles(fit),
    findings: withFiles(evidenceRecords(source, projection).findings),
  };
}

/** Of one of the batch's sign-offs, with the fit and the fixes as they are now. */
export function outcomeOfSignoff(snapshot: Snapshot, signoff: SignoffEntry): Outcome {
  const { result, by, at, subject, automatic, round, reason = null } = signoff;
  const chosen = signoff.chosen.map((image) => snapshot.locations.fileOf(image));
  return {
    result,
    by,
    at,
    subject,
    automatic,
    round,
    chosen,
    reason,
    ...handoverOf(snapshot.stored, snapshot, signoff),
  };
}

/** Null until there is a sign-off that holds. */
export function outcomeOf(snapshot: Snapshot): Outcome | null {
  const { signoff } = snapshot;
  return signoff?.stale === false ? outcomeOfSignoff(snapshot, signoff) : null;
}
