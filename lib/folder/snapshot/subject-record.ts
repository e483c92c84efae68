import { sha256 } from "../../contract/digest.ts";
import type { SignoffEntry } from "../../contract/journal/signoff-entries.ts";
import { canonicalJson, canonicalSubject, SUBJECT_VERSION } from "../../ranking/subject.ts";
import { startOf } from "./round.ts";
import type { Snapshot } from "./snapshot.ts";

/** More would make a sign-off's line of review.jsonl too long. */
const IMAGES_TALLIED = 5000;
const NO_GAMES = "0-0-0";

type SubjectRecord = Pick<SignoffEntry, "subject" | "subjectVersion" | "parts" | "tallies">;

const CHANGES: Record<string, string> = {
  version: "the subject was recorded in another version's form",
  brief: "the brief has changed",
  images: "the images have changed",
  games: "the comparisons have changed",
  fit: "the fit has changed",
  fixes: "the fixes have changed",
  findings: "the findings have changed",
  retired: "the retired images have changed",
  references: "the references have changed",
};

function talliesOf({ images, report }: Snapshot): Map<string, { file: string; tally: string }> {
  const played = report.ranking.map(({ sha256, file, wins, losses, ties }) => {
    return { sha256, file, tally: `${wins}-${losses}-${ties}` };
  });
  const rows = [...images.map((image) => ({ ...image, tally: NO_GAMES })), ...played];
  return new Map(rows.map((row) => [startOf(row.sha256), row]));
}

/** The subject, with enough beside it to say later where another differs. The brief's hash is that of its text. */
export function recordSubject(snapshot: Snapshot, subjectVersion: number = SUBJECT_VERSION): SubjectRecord {
  const parts = Object.entries(canonicalSubject(snapshot.subjectParts, subjectVersion)).map(([name, part]) => {
    return [name, sha256(typeof part === "string" ? part : canonicalJson(part))] as const;
  });
  const tallies = [...talliesOf(snapshot)].map(([start, { tally }]) => [start, tally] as const);
  return {
    subject: snapshot.subjectIn(subjectVersion),
    subjectVersion,
    parts: Object.fromEntries(parts),
    ...(tallies.length <= IMAGES_TALLIED && { tallies: Object.fromEntries(tallies) }),
  };
}

function changedTallies(snapshot: Snapshot, { tallies }: SubjectRecord): string[] {
  return [...(tallies ? talliesOf(snapshot) : [])].flatMap(([start, { file, tally }]) => {
    const then = tallies?.[start];
    if (then === undefined) return `${file} is new`;
    return then === tally ? [] : `${file}: wins, losses and ties were ${then}, and are ${tally}`;
  });
}

/** How the batch differs from the one that was signed off; empty if it does not. */
export function subjectDifferences(snapshot: Snapshot, signed: SubjectRecord): string[] {
  const version = signed.subjectVersion ?? 1;
  if (signed.subject === snapshot.subjectIn(version)) return [];
  const changed = Object.entries(recordSubject(snapshot, version).parts).filter(
    ([name, hash]) => signed.parts[name] !== hash,
  );
  if (changed.length === 0) return [`the sign-off names subject ${signed.subject}, which is not that of its parts`];
  return [...changed.map(([name]) => CHANGES[name]!), ...snapshot.missing, ...changedTallies(snapshot, signed)];
}
