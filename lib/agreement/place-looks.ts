import { newMatchRow, type PairSides } from "../contract/new-rows.ts";
import type { MatchRow } from "../contract/rows.ts";
import { outcomeOfLooks, type Outcome } from "../ranking/outcome.ts";
import type { Pair, Row } from "../ranking/pair.ts";
import { looksByJudge, majorityByOrder, MOST_LOOKS } from "./judge-looks.ts";

/** Why looks stay out of matches.jsonl. */
export type AsideReason = "decided" | "oneOrder" | "noWinner" | "cannotSettle";

/** Where one judge's looks at one pair go. */
export interface Placing {
  pair: Pair;
  /** How many looks the batch did not have. */
  added: number;
  /** For matches.jsonl. */
  counted: Row[];
  /** For other-looks.jsonl. Without a `reason`, the counted rows stand for them. */
  aside: Row[];
  reason?: AsideReason;
  changesGame: boolean;
}

function isWinner(outcome: Outcome): boolean {
  return outcome === "a" || outcome === "b";
}

/** The plain reading lets any third row decide a split pair, so another judge must have a winner of its own. */
function objectionToLaterJudge(pair: Pair, before: Outcome, own: readonly Row[]): AsideReason | undefined {
  if (pair.ruling || isWinner(before)) return "decided";
  const outcome = outcomeOfLooks(majorityByOrder(own));
  if (outcome === "waiting") return "oneOrder";
  return isWinner(outcome) ? undefined : "noWinner";
}

interface JudgeAtPair {
  /** The rows of matches.jsonl at the pair, whoever wrote them. */
  present: readonly Row[];
  /** Whether another judge has some of those. */
  isLater: boolean;
  known: readonly Row[];
  /** Whether some of the known looks are in other-looks.jsonl. */
  hasAside: boolean;
  fresh: Row[];
}

function place(pair: Pair, { present, isLater, known, hasAside, fresh }: JudgeAtPair): Placing {
  const own = [...known, ...fresh];
  const before = outcomeOfLooks(present);
  const placing = (counted: Row[], aside: Row[], reason?: AsideReason): Placing => {
    const changesGame = !pair.ruling && outcomeOfLooks([...present, ...counted]) !== before;
    return { pair, added: fresh.length, counted, aside, reason, changesGame };
  };
  const goesAsGiven = own.length <= MOST_LOOKS && !hasAside;
  if (goesAsGiven && !isLater) return placing(fresh, []);

  const objection = isLater ? objectionToLaterJudge(pair, before, own) : isWinner(before) ? "decided" : undefined;
  if (objection) return placing([], fresh, objection);

  const majority = majorityByOrder(own);
  const meant = outcomeOfLooks(majority);
  // Rows that name no common winner may fill an empty order, but must not act as a third look.
  const fitting = majority.filter(({ order }) => isWinner(meant) || !present.some((look) => look.order === order));
  const rows = goesAsGiven ? fresh : fitting;
  if (outcomeOfLooks([...present, ...rows]) !== meant) return placing([], fresh, "cannotSettle");
  if (rows.length === 0) return placing([], fresh, meant === "waiting" ? "oneOrder" : "noWinner");
  return placing(rows, goesAsGiven ? [] : fresh);
}

/** Whether a judge's looks may join, as they are, those that another judge has at a pair. */
export function mayFollow(pair: Pair, fresh: Row[]): boolean {
  return place(pair, { present: pair.looks, isLater: true, known: [], hasAside: false, fresh }).aside.length === 0;
}

/** What a batch has of a pair: the looks in matches.jsonl, those in other-looks.jsonl, and whose the unnamed ones are. */
interface Recorded {
  present: readonly Row[];
  aside: readonly Row[];
  model: string | null;
}

/** Where a judge's `fresh` looks go, so that two judges never decide a pair between them. */
export function placeLooks(pair: Pair, judge: string, fresh: Row[], { present, aside, model }: Recorded): Placing {
  const isOwn = (look: Row): boolean => (look.judge ?? model) === judge;
  const known = looksByJudge(pair, aside, model).get(judge) ?? [];
  return place(pair, { present, isLater: !present.every(isOwn), known, hasAside: aside.some(isOwn), fresh });
}

export function rowsOf(pair: PairSides, looks: readonly Row[]): MatchRow[] {
  return looks.map(({ order, winner, standsFor, ...details }) => ({
    ...newMatchRow(pair, order, winner, { ...details, at: null }),
    ...(standsFor && { stands_for: standsFor }),
  }));
}
