import { NO_MAJORITY } from "../contract/no-majority.ts";
import type { Confidence } from "../contract/rows.ts";
import { CONFIDENCES } from "../contract/rubric.ts";
import { isObject, textIn, type JsonObject } from "../contract/verdict.ts";
import type { Pair, Row } from "../ranking/pair.ts";

/** The contract has one look in each order, and a third to decide between them. */
export const MOST_LOOKS = 3;

/** The judge whom a look with no `judge` belongs to. */
export function modelOf(verdict: JsonObject | null): string | null {
  return (isObject(verdict?.judge) && textIn(verdict.judge.model)) || null;
}

export function rubricOf(verdict: JsonObject | null): string | null {
  return (isObject(verdict?.rubric) && textIn(verdict.rubric.version)) || null;
}

/** Each judge's looks at a pair, from both files. A row that stands for other looks is not one itself. */
export function looksByJudge(pair: Pair, aside: readonly Row[], model: string | null): Map<string | null, Row[]> {
  const byJudge = new Map<string | null, Row[]>();
  for (const look of aside.length > 0 ? [...pair.rows, ...aside] : pair.rows) {
    if (look.review || look.standsFor || look.judge === NO_MAJORITY) continue;
    const judge = look.judge ?? model;
    if (!byJudge.get(judge)?.push(look)) byJudge.set(judge, [look]);
  }
  return byJudge;
}

export function lowestConfidence(looks: readonly { confidence?: Confidence | null }[]): Confidence | null {
  return CONFIDENCES.find((level) => looks.some(({ confidence }) => confidence === level)) ?? null;
}

/** One row for each order that has looks: the answer of more than half of them, or else a tie. */
export function majorityByOrder(looks: readonly Row[]): Row[] {
  return (["1", "2"] as const).flatMap((order) => {
    const all = looks.filter((look) => look.order === order);
    if (all.length === 0) return [];
    const namers = (side: Row["winner"]): Row[] => all.filter(({ winner }) => winner === side);
    const winner = (["a", "b"] as const).find((side) => namers(side).length * 2 > all.length) ?? null;
    const [confidence, reason] = [lowestConfidence(namers(winner)), namers(winner)[0]?.reason];
    return { ...all[0]!, winner, confidence, criteria: null, reason, tokens: undefined, standsFor: all.length };
  });
}
