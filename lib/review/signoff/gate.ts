import type { Actor } from "../../accounts/actor.ts";
import { FIT_VERDICTS } from "../../contract/verdict.ts";
import { isWritable, readOnlyError } from "../../folder/disk/work-files.ts";
import type { Candidate } from "../../folder/snapshot/candidates.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import {
  bothBadIn,
  choiceObjections,
  folderObjections,
  roundCautions,
  winnerCautions,
  winnerObjections,
  type Objection,
} from "../../standing/objections.ts";
import { followsRanking, type Shortlist } from "../../standing/shortlist.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";

export interface Blocker {
  code: string;
  message: string;
  /** The page on which to mend it. */
  link: string;
  /** The hash of the image that it is about. */
  image?: string;
}

/** A batch as it stands, for one decision. */
export interface Case {
  batch: ServedBatch;
  snapshot: Snapshot;
}

export function blocker({ batch }: Case, code: string, message: string, page: string = "signoff"): Blocker {
  return { code, message, link: `/batches/${batch.id}/${page}` };
}

function about(where: Case, { sha256, file }: Candidate, code: string, message: string): Blocker {
  return { ...blocker(where, code, `${file} ${message}`, `fit?image=${sha256}`), image: sha256 };
}

function pageForProblem(problem: string, snapshot: Snapshot): string {
  if (/^item .*(not found|sha256 differs\))$/s.test(problem)) return "signoff#images";
  if (problem.startsWith("fix channel")) return "signoff#fixes";
  if (!/^(fit verdict|DOES NOT FIT)/.test(problem)) return "signoff#record";
  const faulty = [...snapshot.candidates.values()].find(({ fit: { verdict, hardFails } }) =>
    verdict === "DOES NOT FIT"
      ? hardFails.length === 0
      : verdict !== null && !FIT_VERDICTS.some((known) => known === verdict),
  );
  return faulty ? `fit?image=${faulty.sha256}` : "fit";
}

function pageFor({ code, message, image }: Objection, snapshot: Snapshot): string {
  if (code === "invalid") return pageForProblem(message, snapshot);
  if (code === "image-missing" || code === "no-images" || code === "not-compared") return "signoff#images";
  return image && code !== "both-bad" && code !== "not-new" ? `fit?image=${image}` : "signoff";
}

/** Each with the page on which to mend it. */
function linked(where: Case, objections: readonly Objection[]): Blocker[] {
  return objections.map((objection) => ({
    ...objection,
    ...blocker(where, objection.code, objection.message, pageFor(objection, where.snapshot)),
  }));
}

/** What stands in the way of any result, since each makes the verdict final. */
export function folderBlockers(where: Case): Blocker[] {
  const { workDir } = where.batch;
  return [
    ...(isWritable(workDir) ? [] : [blocker(where, "read-only", readOnlyError(workDir).message, "signoff#record")]),
    ...linked(where, folderObjections(where.snapshot)),
  ];
}

/** `chosen` is null where the lead has named none. */
export function choiceBlockers(where: Case, shortlist: Shortlist, chosen: Candidate[] | null): Blocker[] {
  if (!chosen) return linked(where, choiceObjections(shortlist));
  const message = "the choice is not the ranking's, so it needs a reason";
  return followsRanking(shortlist, chosen) ? [] : [blocker(where, "reason-needed", message)];
}

export function winnerBlockers(where: Case, winners: readonly Candidate[]): Blocker[] {
  return linked(where, winnerObjections(where.snapshot, bothBadIn(where.batch.ledger), winners));
}

/** What a lead must be told before accepting these winners. None of it refuses the sign-off. */
export function cautionsOn(where: Case, winners: readonly Candidate[]): Blocker[] {
  return linked(where, [...roundCautions(where.snapshot, winners), ...winnerCautions(winners)]);
}

export async function unseenBlockers(
  { db }: Context,
  actor: Actor,
  where: Case,
  winners: readonly Candidate[],
): Promise<Blocker[]> {
  const mine = { userId: actor.id, batchId: where.batch.id };
  const shown = new Set(
    (await db.showing.findMany({ where: mine, select: { sha256: true } })).map((row) => row.sha256),
  );
  return winners
    .filter(({ sha256 }) => !shown.has(sha256))
    .map((winner) => about(where, winner, "not-shown", "was never shown to you"));
}

/** A batch is sent back only when it is known whose fault each failed check is. */
export function unclassedBlockers(where: Case, isClassedNow: (image: string, check: string) => boolean): Blocker[] {
  return [...where.snapshot.candidates.values()].flatMap((candidate) =>
    candidate.fit.checks
      .filter(({ check, pass, fault }) => pass === false && !fault && !isClassedNow(candidate.sha256, check))
      .map(({ check }) => about(where, candidate, "unclassed", `fails a check that is not classed: ${check}`)),
  );
}
