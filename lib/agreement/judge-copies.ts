import { textIn } from "../contract/verdict.ts";
import type { Pair } from "../ranking/pair.ts";
import { looksByJudge, modelOf } from "./judge-looks.ts";
import type { Tally, TallySource } from "./judge-tally.ts";
import type { TrialTally } from "./judge-trials.ts";

const LOOKS_KEPT = 48;

/**
 * How one judge began on a batch: the looks of its first second. A copy has them too, whatever it gains later, and
 * another judging of the same images began at another time or in another way.
 */
export interface Opening {
  model: string | null;
  at: string;
  /** Sorted, and cut at `LOOKS_KEPT`. */
  looks: string[];
}

/** All that the report over many batches needs of one. It is stored, so it must stay small. */
export interface BatchTallies {
  tallies: Tally[];
  trials: TrialTally[];
  openings: Opening[];
  /** How many looks and rulings the batch has. */
  size: number;
}

export function openingsOf(pairs: Iterable<Pair>, { verdict, asideAt }: TallySource): Opening[] {
  const [named, created] = [modelOf(verdict), textIn(verdict?.created)];
  const openings = new Map<string | null, Opening>();
  for (const pair of pairs) {
    for (const [model, looks] of looksByJudge(pair, asideAt(pair), named)) {
      for (const look of looks) {
        const at = look.at ?? created;
        if (!openings.has(model) || at < openings.get(model)!.at) openings.set(model, { model, at, looks: [] });
        const opening = openings.get(model)!;
        if (at === opening.at) opening.looks.push(`${pair.pair} ${look.order}${look.winner ?? ""}`);
      }
    }
  }
  return Array.from(openings.values(), (opening) => ({ ...opening, looks: opening.looks.sort().slice(0, LOOKS_KEPT) }));
}

/** Whether `whole` has every look of `part`, as far as its list goes. */
function includes(whole: readonly string[], part: readonly string[]): boolean {
  let place = 0;
  for (const look of part) {
    while (place < whole.length && whole[place]! < look) place++;
    if (place === LOOKS_KEPT) return look !== part[0];
    if (whole[place] !== look) return false;
  }
  return true;
}

/** A copy may have been made within that first second, or before the judge named its model. */
function isSameJudging(x: Opening, y: Opening): boolean {
  const mayBeOneJudge = x.model === y.model || x.model === null || y.model === null;
  return mayBeOneJudge && (includes(x.looks, y.looks) || includes(y.looks, x.looks));
}

/** Each batch's tallies, less those of a judging that a fuller batch has too. */
export function withoutCopiedJudgings<Counted extends BatchTallies>(batches: readonly Counted[]): Counted[] {
  const counted = new Map<string, Opening[]>();
  return batches
    .toSorted((x, y) => y.size - x.size)
    .map((batch) => {
      const own = batch.openings.filter(
        (opening) => !counted.get(opening.at)?.some((other) => isSameJudging(opening, other)),
      );
      for (const opening of own) if (!counted.get(opening.at)?.push(opening)) counted.set(opening.at, [opening]);
      const isOwn = (judge: Pick<Tally, "model">): boolean => own.some(({ model }) => model === judge.model);
      const trials = batch.trials.map((trial) => ({ ...trial, parts: trial.parts.filter(isOwn) }));
      return { ...batch, tallies: batch.tallies.filter(isOwn), trials };
    });
}
