import { groupBy } from "../../agreement/group-by.ts";
import { looksByJudge, majorityByOrder, MOST_LOOKS } from "../../agreement/judge-looks.ts";
import { outcomeOfLooks, type Outcome } from "../../ranking/outcome.ts";
import type { Pair, Row } from "../../ranking/pair.ts";
import { orderOf, winnerOf, type Answer } from "./answer.ts";

/** Why looks stay out of matches.jsonl. */
export type AsideReason = "decided" | "oneOrder" | "noWinner" | "cannotSettle";

/** Where one judge's looks at one pair go. */
export interface Placing {
  pair: Pair;
  /** How many of the file's looks the batch did not have. */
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

/**
 * The same sequence whatever the order of the file. A third look is taken after two that disagree, so within an order
 * a look comes first if the other order does not bear it out.
 */
function looksOf(pair: Pair, answers: readonly Answer[]): Row[] {
  const said = new Set(answers.map((answer) => `${orderOf(pair, answer)} ${winnerOf(pair, answer)}`));
  return answers
    .map((answer) => {
      const { confidence = null, criteria = null, by: judge } = answer;
      const [order, winner] = [orderOf(pair, answer), winnerOf(pair, answer)];
      const isBorneOut = said.has(`${order === "1" ? "2" : "1"} ${winner}`);
      const look: Row = { order, winner, confidence, criteria, judge, at: null, review: undefined };
      return { look, key: [order, isBorneOut, !winner, winner && pair[winner].sha256, confidence, criteria].join() };
    })
    .sort((x, y) => x.key.localeCompare(y.key, "en"))
    .map(({ look }) => look);
}

/** Looks are matched by what they say, one for one, so a file adds only what it has gained. */
function without(looks: readonly Row[], known: readonly Row[]): Row[] {
  const keyOf = ({ order, winner }: Row): string => `${order} ${winner}`;
  const unmatched = groupBy(known, keyOf);
  return looks.filter((look) => !unmatched.get(keyOf(look))?.pop());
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

/** Places a file's looks at one pair, judge by judge. `aside` is what other-looks.jsonl has of it. */
export function newLooks(
  pair: Pair,
  answers: readonly Answer[],
  aside: readonly Row[],
  model: string | null,
): Placing[] {
  const judgeOf = ({ judge }: Row): string | null => judge ?? model;
  const known = looksByJudge(pair, aside, model);
  const present = pair.looks;
  // The pair's own judge goes first, then the verdict's, then the others by name.
  const turnOf = (judge: string): number => [model, present[0] && judgeOf(present[0])].lastIndexOf(judge);
  return [...groupBy(answers, ({ by }) => by)]
    .sort(([x], [y]) => turnOf(y) - turnOf(x) || (x < y ? -1 : 1))
    .map(([judge, given]) => {
      const placing = place(pair, {
        present,
        isLater: present.some((look) => judgeOf(look) !== judge),
        known: known.get(judge) ?? [],
        hasAside: aside.some((look) => judgeOf(look) === judge),
        fresh: without(looksOf(pair, given), known.get(judge) ?? []),
      });
      present.push(...placing.counted);
      return placing;
    });
}
