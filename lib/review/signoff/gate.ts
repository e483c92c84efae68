import type { Actor } from "../../accounts/actor.ts";
import { isSerious } from "../../contract/faults.ts";
import { FIT_VERDICTS } from "../../contract/verdict.ts";
import { isWritable, readOnlyError } from "../../folder/disk/work-files.ts";
import type { Candidate } from "../../folder/snapshot/candidates.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { followsRanking, type Shortlist } from "./choice.ts";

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

function about(where: Case, { sha256, file }: Candidate, code: string, message: string, page?: string): Blocker {
  return { ...blocker(where, code, `${file} ${message}`, page ?? `fit?image=${sha256}`), image: sha256 };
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

/** What stands in the way of any result, since each makes the verdict final. */
export function folderBlockers(where: Case): Blocker[] {
  const { batch, snapshot } = where;
  const readOnly = isWritable(batch.workDir) ? [] : [readOnlyError(batch.workDir).message];
  return [
    ...readOnly.map((message) => blocker(where, "read-only", message, "signoff#record")),
    ...[...new Set(snapshot.problems)].map((problem) =>
      blocker(where, "invalid", problem, pageForProblem(problem, snapshot)),
    ),
    ...snapshot.missing.map((message) => blocker(where, "image-missing", message, "signoff#images")),
  ];
}

/** `chosen` is null where the lead has named none. */
export function choiceBlockers(where: Case, shortlist: Shortlist, chosen: Candidate[] | null): Blocker[] {
  if (chosen) {
    const message = "the choice is not the ranking's, so it needs a reason";
    return followsRanking(shortlist, chosen) ? [] : [blocker(where, "reason-needed", message)];
  }
  if (shortlist.tied.length > 0) {
    return [blocker(where, "dead-heat", `${shortlist.tied.length} images are level, so the lead must choose`)];
  }
  return shortlist.sure.length > 0
    ? []
    : [blocker(where, "no-images", "there is no image to choose", "signoff#images")];
}

/** What people or the judge hold against the chosen images. */
export function winnerBlockers(where: Case, winners: readonly Candidate[]): Blocker[] {
  const { journal, ledger } = where.batch;
  const serious = [...journal.evidence.findings.values()].filter(isSerious);
  const bothBad = new Set(
    [...ledger.reviewed].flatMap(({ a, b, ruling }) => (ruling?.review.both_bad ? [a.sha256, b.sha256] : [])),
  );
  return winners.flatMap((winner) => {
    const { verdict, hardFails, checks } = winner.fit;
    return [
      ...serious
        .filter(({ image }) => image === winner.sha256)
        .map(({ severity, evidence }) => about(where, winner, "finding", `has a ${severity} finding: ${evidence}`)),
      ...(verdict === "DOES NOT FIT"
        ? [about(where, winner, "does-not-fit", `does not fit: ${hardFails.join("; ")}`)]
        : []),
      ...checks
        .filter(({ pass }) => pass === null)
        .map(({ check }) => about(where, winner, "unknown-check", `has an unknown check: ${check}`)),
      ...(bothBad.has(winner.sha256)
        ? [about(where, winner, "both-bad", "was voted “both bad”, so the lead must confirm it", "signoff")]
        : []),
    ];
  });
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
