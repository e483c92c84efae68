import { groupBy } from "./group-by.ts";
import type { Counts } from "./judge-tally.ts";
import type { Entrant, Part, TrialTally } from "./judge-trials.ts";
import { pairedDifference, proportion, type Difference, type Proportion } from "./proportion.ts";

/** More would not fit side by side. */
export const MOST_COMPARED = 8;

/** An entrant on one sample of pairs. */
export interface Agreement {
  /** A pair that the judge left open counts half, so that no judge gains by abstaining or by guessing. */
  agreement: Proportion;
  same: number;
  open: number;
  opposite: number;
  /** Its agreement less the first entrant's, pair by pair. Null for that one. */
  difference: Difference | null;
}

export interface Compared extends Entrant {
  spotChecks: Agreement;
  otherRulings: Agreement;
  ordersAgree: Proportion;
  firstPosition: Proportion;
  firstWhenSplit: Proportion;
  tokensPerLook: number | null;
}

export interface JudgeComparison {
  /** Every judge and prompt that has seen a ruled pair. */
  entrants: (Entrant & { pairs: number })[];
  /** Those compared, each on the pairs that all of them saw. */
  judges: Compared[];
  pairs: number;
  /** How many of these pairs they do not all answer alike. */
  differing: number;
}

function sumOf<Entry>(entries: readonly Entry[], value: (entry: Entry) => number): number {
  return entries.reduce((sum, entry) => sum + value(entry), 0);
}

function countPairs(tallies: readonly TrialTally[]): number {
  return sumOf(tallies, ({ pairs }) => pairs);
}

/** The parts of these entrants, in their order, or null unless all have one. */
export function partsOf<Some extends Entrant>(parts: readonly Some[], ids: readonly string[]): Some[] | null {
  const found = ids.flatMap((id) => parts.find((part) => part.id === id) ?? []);
  return found.length === ids.length && found.length > 0 ? found : null;
}

export function differ(parts: readonly Pick<Part, "score">[] | null): boolean {
  return parts?.some(({ score }) => score !== parts[0]!.score) ?? false;
}

function sharedBy(tallies: readonly TrialTally[], ids: readonly string[]): TrialTally[] {
  return tallies.flatMap((tally) => {
    const parts = partsOf(tally.parts, ids);
    return parts ? { ...tally, parts } : [];
  });
}

/** First the judge that ranked most of the pairs that have a second opinion, then all that share pairs with the others. */
function usualChoice(tallies: readonly TrialTally[], entrants: readonly Entrant[]): string[] {
  const contested = tallies.filter(({ parts }) => parts.length > 1);
  const ranked = (id: string): number =>
    countPairs(contested.filter(({ parts }) => parts.some((part) => part.id === id && part.isFirst)));
  const ids = entrants.map(({ id }) => id).filter((id) => sharedBy(contested, [id]).length > 0);
  const firsts = new Map(ids.map((id) => [id, ranked(id)]));
  const chosen: string[] = [];
  for (const id of ids.sort((x, y) => firsts.get(y)! - firsts.get(x)!)) {
    if (chosen.length < MOST_COMPARED && sharedBy(contested, [...chosen, id]).length > 0) chosen.push(id);
  }
  return chosen;
}

function agreementOf(tallies: readonly TrialTally[], at: number): Agreement {
  const scored = (score: number): number => countPairs(tallies.filter(({ parts }) => parts[at]!.score === score));
  const [same, open, opposite] = [scored(1), scored(0.5), scored(0)];
  const gaps = tallies.map(({ parts, pairs }): [number, number] => [parts[at]!.score - parts[0]!.score, pairs]);
  const difference = at > 0 ? pairedDifference(gaps) : null;
  return { agreement: proportion(same + open / 2, countPairs(tallies)), same, open, opposite, difference };
}

function compared(shared: readonly TrialTally[], { id, model, prompt }: Entrant, at: number): Compared {
  const parts = shared.map((tally) => tally.parts[at]!);
  const share = (count: keyof Counts, of: keyof Counts): Proportion =>
    proportion(
      sumOf(parts, ({ counts }) => counts[count]),
      sumOf(parts, ({ counts }) => counts[of]),
    );
  const metered = sumOf(parts, (part) => part.metered);
  return {
    id,
    model,
    prompt,
    spotChecks: agreementOf(
      shared.filter(({ isSpotCheck }) => isSpotCheck),
      at,
    ),
    otherRulings: agreementOf(
      shared.filter(({ isSpotCheck }) => !isSpotCheck),
      at,
    ),
    ordersAgree: share("ordersAgree", "pairs"),
    firstPosition: share("firstPicks", "picks"),
    firstWhenSplit: share("firstSplits", "splits"),
    tokensPerLook: metered > 0 ? Math.round(sumOf(parts, ({ tokens }) => tokens) / metered) : null,
  };
}

/** Sets entrants side by side on the ruled pairs that all of them saw. The others are held against the first. */
export function compareJudges(tallies: readonly TrialTally[], wanted: readonly string[] = []): JudgeComparison {
  const entrants = [
    ...groupBy(
      tallies.flatMap(({ parts }) => parts),
      ({ id }) => id,
    ),
  ]
    .map(([id, parts]) => ({
      id,
      model: parts[0]!.model,
      prompt: parts[0]!.prompt,
      pairs: sumOf(parts, ({ counts }) => counts.pairs),
    }))
    .sort((x, y) => y.pairs - x.pairs || `${x.model} ${x.prompt}`.localeCompare(`${y.model} ${y.prompt}`, "en"));
  const known = [...new Set(wanted)].filter((id) => entrants.some((entrant) => entrant.id === id));
  const ids = known.length > 0 ? known.slice(0, MOST_COMPARED) : usualChoice(tallies, entrants);
  const shared = sharedBy(tallies, ids);
  return {
    entrants,
    judges: (partsOf(entrants, ids) ?? []).map((entrant, at) => compared(shared, entrant, at)),
    pairs: countPairs(shared),
    differing: countPairs(shared.filter(({ parts }) => differ(parts))),
  };
}
