import { sha256 } from "../contract/digest.ts";
import type { Side } from "../contract/rows.ts";
import type { Pair, Row } from "../ranking/pair.ts";
import { groupBy } from "./group-by.ts";
import { looksByJudge, modelOf } from "./judge-looks.ts";
import { countLooks, judgedBy, NO_COUNTS, type Counts, type Judged, type TallySource } from "./judge-tally.ts";
import { peoplesAnswer } from "./peoples-answer.ts";

/** A judge with one prompt. */
export interface Entrant {
  id: string;
  model: string | null;
  prompt: string | null;
}

/** What one entrant made of one pair that people ruled. */
export interface Attempt extends Entrant {
  judged: Judged;
  /** 1 for people's winner, 0 for the other image, and a half where it left the pair open. */
  score: number;
  /** Its looks are the ones that the ranking read. */
  isFirst: boolean;
}

/** A pair where people named a winner, with the entrants that saw it in both orders. */
export interface Trial {
  pair: Pair;
  winner: Side;
  isSpotCheck: boolean;
  attempts: Attempt[];
}

/** An entrant's part in some pairs. `metered` is how many of its looks say what tokens they took. */
export type Part = Entrant & Pick<Attempt, "score" | "isFirst"> & { counts: Counts; tokens: number; metered: number };

/** The trials of a batch in which each entrant had the same score. Any set of entrants can be compared from these. */
export interface TrialTally {
  isSpotCheck: boolean;
  pairs: number;
  parts: Part[];
}

/** `ids` remembers the hashes, which would otherwise take most of the time. */
function attemptsAt(pair: Pair, winner: Side, { verdict, asideAt }: TallySource, ids: Map<string, string>): Attempt[] {
  const aside = asideAt(pair);
  const first: Row | undefined = pair.looks[0];
  return [...looksByJudge(pair, aside, modelOf(verdict))].flatMap(([model, all]) =>
    [...groupBy(all, (look) => look.prompt_version ?? "")].flatMap(([version, looks]) => {
      const judged = judgedBy(pair, looks, aside);
      if (!judged) return [];
      const score = judged.judged === "abstained" ? 0.5 : Number(judged.judged === winner);
      const key = JSON.stringify([model, version]);
      if (!ids.has(key)) ids.set(key, sha256(key).slice(0, 8));
      const isFirst =
        first !== undefined && (first.judge ?? modelOf(verdict)) === model && (first.prompt_version ?? "") === version;
      return { id: ids.get(key)!, model, prompt: version || null, judged, score, isFirst };
    }),
  );
}

export function trialsOf(pairs: Iterable<Pair>, source: TallySource): Trial[] {
  const ids = new Map<string, string>();
  return [...pairs].flatMap((pair) => {
    const answer = peoplesAnswer(pair);
    if (!answer?.winner) return [];
    const attempts = attemptsAt(pair, answer.winner, source, ids);
    return attempts.length > 0 ? { pair, winner: answer.winner, isSpotCheck: answer.isSpotCheck, attempts } : [];
  });
}

export function tallyTrials(trials: readonly Trial[]): TrialTally[] {
  const tallies = new Map<string, TrialTally>();
  for (const { isSpotCheck, attempts } of trials) {
    const key = [isSpotCheck, ...attempts.map(({ id, score, isFirst }) => [id, score, isFirst])].join();
    const blank = ({ judged: _, ...attempt }: Attempt): Part => ({
      ...attempt,
      counts: { ...NO_COUNTS },
      tokens: 0,
      metered: 0,
    });
    if (!tallies.has(key)) tallies.set(key, { isSpotCheck, pairs: 0, parts: attempts.map(blank) });
    const tally = tallies.get(key)!;
    tally.pairs++;
    attempts.forEach(({ judged }, at) => {
      const part = tally.parts[at]!;
      countLooks(part.counts, judged);
      for (const { input, output } of judged.looks.flatMap(({ tokens }) => tokens ?? [])) {
        part.tokens += input + output;
        part.metered++;
      }
    });
  }
  return [...tallies.values()];
}
