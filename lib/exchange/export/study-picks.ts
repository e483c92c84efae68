import { pairId } from "../../contract/digest.ts";
import type { ImageRef, Side } from "../../contract/rows.ts";
import type { Member } from "./member.ts";

/** A person's answer to a pair that a study drew. It is no ruling, and the judge need not have seen the pair. */
export interface StudyPick extends Record<Side, ImageRef> {
  pair: string;
  /** Null for a tie. */
  winner: Side | null;
  shownFirst: Side;
  by: string;
  note: string | null;
  at: string;
}

/** The answers that stand, on images that count. The sides are the judge's, or else in the order of the hashes. */
export function studyPicks({ snapshot, answers }: Member): StudyPick[] {
  const judged = new Map(answers.length > 0 ? snapshot.ranked.played.map(({ pair, a }) => [pair, a.sha256]) : []);
  return answers.flatMap(({ images, vote, by, at }): StudyPick[] => {
    const [left, right] = images.map((hash) => snapshot.candidates.get(hash));
    if (!left || !right || !vote?.pick) return [];
    const pair = pairId(left.sha256, right.sha256);
    const isLeftA = left.sha256 === (judged.get(pair) ?? images.toSorted()[0]);
    const [a, b] = isLeftA ? [left, right] : [right, left];
    const sides: Partial<Record<string, Side>> = isLeftA ? { left: "a", right: "b" } : { left: "b", right: "a" };
    return [
      {
        pair,
        a: { file: a.file, sha256: a.sha256 },
        b: { file: b.file, sha256: b.sha256 },
        winner: sides[vote.pick] ?? null,
        shownFirst: isLeftA ? "a" : "b",
        by,
        note: vote.note ?? null,
        at,
      },
    ];
  });
}
