import { sha256 } from "../../lib/contract/digest.ts";
import type { Goal } from "../../lib/contract/goal.ts";
import { newMatchRow, newPairRow } from "../../lib/contract/new-rows.ts";
import { questionOf } from "../../lib/contract/question.ts";
import type { ImageRef, PairRow } from "../../lib/contract/rows.ts";
import { Ledger } from "../../lib/ranking/ledger.ts";
import { isCycle } from "../../lib/ranking/open-cycles.ts";
import { rankTournament } from "../../lib/ranking/report.ts";
import { tournamentOf } from "../../lib/ranking/tournament.ts";
import { topOf } from "../../lib/triage/field.ts";
import { planOf, type Plan } from "../../lib/triage/plan.ts";
import { situationOf } from "../../lib/triage/situation.ts";
import { randomOf, shuffled, type Case } from "./judged-cases.ts";

export interface Method {
  goal: Goal;
  /** File and random order stop by the same signal, and differ only in which abstained pair they ask next. */
  order?: "plan" | "file" | "random";
  /** Holds a second task, chosen before the first is answered: always, or as the one queue does. */
  ahead?: "always" | "queue";
  /** By default a cycle is accepted as it is, so that only pairs change the games. */
  ordersCycles?: boolean;
}

export interface Reviewed {
  /** The abstained pairs that a person could answer. */
  abstained: number;
  asked: { pairs: number; cycles: number; unplayed: number };
  met: Plan["met"];
  isDeadHeat: boolean;
  /** The top at the stop is still in the top once every abstained pair is answered. */
  isRight: boolean;
  /** The images at the stop, best first. */
  ranking: number[];
  /** The plan before each question. */
  plans: Plan[];
}

const AT = "2026-01-01T00:00:00";

/** A batch's rows in memory, read by the code that reads a folder. */
class Review {
  readonly ledger = new Ledger();
  readonly askedCycles = new Set<string>();
  readonly #images: ImageRef[];

  constructor(readonly batch: Case) {
    this.#images = Array.from({ length: batch.size }, (_, image) => ({ file: `${image}`, sha256: sha256(`${image}`) }));
    for (const image of this.#images) this.ledger.addImage(image);
    for (const { a, b, looks } of batch.pairs) {
      const row = this.#pair(a, b);
      looks.forEach((winner, look) => this.ledger.addMatch(newMatchRow(row, look ? "2" : "1", winner, { at: AT }), 0));
    }
  }

  hashesOf(question: readonly number[]): string[] {
    return question.map((image) => this.#images[image]!.sha256);
  }

  kindOf(question: readonly number[]): keyof Reviewed["asked"] | "closed" {
    const hashes = this.hashesOf(question);
    if (hashes.length === 3) {
      return isCycle(this.ledger, hashes) && !this.askedCycles.has(questionOf(hashes).key) ? "cycles" : "closed";
    }
    const outcome = this.ledger.between(hashes[0]!, hashes[1]!)?.outcome ?? "waiting";
    return outcome === "abstained" ? "pairs" : outcome === "waiting" ? "unplayed" : "closed";
  }

  abstained(): [number, number][] {
    return tournamentOf(this.ledger).abstained.map(({ a, b }) => [a.index, b.index]);
  }

  rule(x: number, y: number, share: number): void {
    const winner = share === 0.5 ? null : share === 1 ? "a" : "b";
    this.ledger.addMatch(newMatchRow(this.#pair(x, y), "1", winner, { at: AT, review: { action: "rule" } }), 0);
  }

  /** Answers that go round in a ring themselves accept the cycle. */
  answerCycle(cycle: readonly number[], ordersIt: boolean): void {
    this.askedCycles.add(questionOf(this.hashesOf(cycle)).key);
    const sides = cycle.map((x, at) => ({ x, y: cycle[(at + 1) % 3]! }));
    const shares = sides.map(({ x, y }) => this.batch.answer(x, y));
    if (ordersIt && new Set(shares).size > 1) sides.forEach(({ x, y }, at) => this.rule(x, y, shares[at]!));
  }

  /** By the contract's own fit, not the plan's. */
  standing(goal: Goal): { ranking: number[]; top: number[] } {
    const { strengths, order } = rankTournament(tournamentOf(this.ledger)).standings;
    return { ranking: [...order], top: topOf(strengths, order, goal.kind === "top" ? goal.k : 1) };
  }

  #pair(a: number, b: number): PairRow {
    const row = newPairRow(this.#images[a]!, this.#images[b]!, undefined, AT);
    this.ledger.addPair(row);
    return row;
  }
}

/** Answers what is dealt until the goal is settled, then answers the rest to see whether stopping was right. */
export function review(batch: Case, { goal, order = "plan", ahead, ordersCycles = false }: Method): Reviewed {
  const state = new Review(batch);
  // A pair that nobody can answer stays half a win each, and is not counted.
  for (const [x, y] of state.abstained()) if (batch.answer(x, y) === null) state.rule(x, y, 0.5);
  const abstained = state.abstained();
  const fixedOrder = order === "random" ? shuffled(abstained, randomOf(`${abstained}`)) : abstained;
  const asked = { pairs: 0, cycles: 0, unplayed: 0 };
  let hand: number[][] = [];
  let plan: Plan;
  const plans: Plan[] = [];
  for (;;) {
    plan = planOf(situationOf(tournamentOf(state.ledger), state.askedCycles, goal));
    hand = hand.filter((question) => state.kindOf(question) !== "closed");
    // The room shows the preloaded task at once, so it is answered even if the one before settled the goal.
    if (plan.met && hand.length === 0) break;
    plans.push(plan);
    const isOpen = (question: number[]): boolean => state.kindOf(question) === "pairs";
    const wanted = order === "plan" || plan.decisive.pairs === 0 ? plan.needed : fixedOrder.filter(isOpen);
    const size = ahead === "always" || (ahead === "queue" && !plan.mayBeLast) ? 2 : 1;
    for (const question of wanted) {
      const overlaps = hand.some((dealt) => dealt.filter((image) => question.includes(image)).length >= 2);
      if (hand.length < size && !overlaps) hand.push(question);
    }
    const [x, y, z] = hand[0] as [number, number, number?];
    asked[state.kindOf(hand[0]!) as keyof typeof asked]++;
    if (z === undefined) state.rule(x, y, batch.answer(x, y)!);
    else state.answerCycle([x, y, z], ordersCycles);
    hand.shift();
  }
  const atStop = state.standing(goal);
  for (const [x, y] of state.abstained()) state.rule(x, y, batch.answer(x, y)!);
  const { top } = state.standing(goal);
  return {
    abstained: abstained.length,
    asked,
    met: plan.met,
    isDeadHeat: plan.level.length > 0,
    isRight: atStop.top.every((image) => top.includes(image)),
    ranking: atStop.ranking,
    plans,
  };
}

/** The images before anybody has answered, best first. */
export function judgesRanking(batch: Case): number[] {
  return new Review(batch).standing({ kind: "winner" }).ranking;
}
