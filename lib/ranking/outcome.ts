import type { Order, Side } from "../contract/rows.ts";

export const ORDERS_DISAGREE = "orders disagree: show a human";

/** What the plain reading makes of a pair's rows. */
export type Resolved =
  | { status: "waiting"; need_order: Order }
  | { status: "decided"; winner: Side; flipped: boolean; tiebreak?: true }
  | { status: "tie"; winner: null; flipped: boolean; flag?: typeof ORDERS_DISAGREE };

/** How a pair stands. `tie` is people's; the judge's ties are `abstained`. Both count half a win each. */
export type Outcome = Side | "tie" | "abstained" | "waiting";

interface Choice {
  order: Order;
  winner: Side | null;
}

/** The plain reading of one pair's rows, given in the order of the file. */
export function resolveLooks(looks: readonly Choice[]): Resolved {
  const first = looks.find((look) => look.order === "1");
  const second = looks.find((look) => look.order === "2");
  if (!first || !second) return { status: "waiting", need_order: first ? "2" : "1" };
  if (first.winner === second.winner) {
    return first.winner
      ? { status: "decided", winner: first.winner, flipped: false }
      : { status: "tie", winner: null, flipped: false };
  }
  const deciding = looks.filter((look) => look.winner !== null && look !== first && look !== second);
  const decider = (deciding.find((look) => look.order === "1") ?? deciding[0])?.winner;
  if (decider && (decider === first.winner || decider === second.winner)) {
    return { status: "decided", winner: decider, flipped: true, tiebreak: true };
  }
  const flipped = first.winner !== null && second.winner !== null;
  return { status: "tie", winner: null, flipped, flag: ORDERS_DISAGREE };
}

export function outcomeOfLooks(looks: readonly Choice[]): Outcome {
  const resolved = resolveLooks(looks);
  if (resolved.status === "decided") return resolved.winner;
  return resolved.status === "tie" ? "abstained" : "waiting";
}

/** Image a's share of the game, or null where there is no game. */
export function scoreOf(outcome: Outcome): number | null {
  if (outcome === "waiting") return null;
  return outcome === "a" ? 1 : outcome === "b" ? 0 : 0.5;
}
