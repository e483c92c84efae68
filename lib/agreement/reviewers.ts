import { groupBy } from "./group-by.ts";
import { countEach, krippendorffAlpha } from "./krippendorff.ts";

/** Standard deviations from an even split at which a lean is called one: a fair reviewer goes past it 1 time in 100. */
const LEAN_Z = 2.576;

/** One reviewer's vote on one question. */
export interface MeasuredVote {
  reviewer: string;
  question: string;
  kind: "pair" | "cycle";
  /** The same for the same opinion. For pairs it must come from one small set, such as first, second and tie. */
  answer: string;
  /** The side picked, if one was. */
  side: "left" | "right" | null;
  seconds: number | null;
}

export interface ReviewerMeasures {
  votes: number;
  /** The median. */
  seconds: number | null;
  left: number;
  right: number;
  leans: "left" | "right" | null;
  /** Other people's votes on the same questions, and how many of those say the same. */
  compared: number;
  agreed: number;
}

interface TeamMeasures {
  reviewers: Map<string, ReviewerMeasures>;
  /** Over pairs only: cycles have other answers to choose from, which would flatter it. */
  alpha: number | null;
  /** The pairs with two or more votes, on which alpha rests. */
  sharedPairs: number;
}

function median(values: number[]): number | null {
  const sorted = values.toSorted((x, y) => x - y);
  const middle = (sorted.length - 1) / 2;
  return sorted.length === 0 ? null : (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

export function measureReviewer(own: MeasuredVote[], byQuestion = new Map<string, MeasuredVote[]>()): ReviewerMeasures {
  const sides = countEach(own.map(({ side }) => side));
  const [left, right] = [sides.get("left") ?? 0, sides.get("right") ?? 0];
  // Less 1, since counts are whole: without it, 7 to 0 would pass, which chance gives 1 time in 64.
  const isLeaning = Math.abs(left - right) - 1 > LEAN_Z * Math.sqrt(left + right);
  const comparisons = own.flatMap(({ reviewer, question, answer }) =>
    (byQuestion.get(question) ?? [])
      .filter((other) => other.reviewer !== reviewer)
      .map((other) => other.answer === answer),
  );
  return {
    votes: own.length,
    seconds: median(own.flatMap(({ seconds }) => seconds ?? [])),
    left,
    right,
    leans: isLeaning ? (left > right ? "left" : "right") : null,
    compared: comparisons.length,
    agreed: comparisons.filter(Boolean).length,
  };
}

/** The excluded are measured against the rest, but nobody is measured against them. A repeated vote counts once. */
export function measureTeam(votes: readonly MeasuredVote[], excluded: ReadonlySet<string>): TeamMeasures {
  const latest = [...new Map(votes.map((vote) => [`${vote.reviewer} ${vote.question}`, vote])).values()];
  const byQuestion = groupBy(
    latest.filter(({ reviewer }) => !excluded.has(reviewer)),
    ({ question }) => question,
  );
  const shared = [...byQuestion.values()].filter((unit) => unit.length > 1 && unit[0]!.kind === "pair");
  return {
    reviewers: new Map(
      [...groupBy(latest, ({ reviewer }) => reviewer)].map(([id, own]) => [id, measureReviewer(own, byQuestion)]),
    ),
    alpha: krippendorffAlpha(shared.map((unit) => unit.map(({ answer }) => answer))),
    sharedPairs: shared.length,
  };
}
