import { weigherOf, type Bearing } from "./bearing.ts";
import { contestOf } from "./contenders.ts";
import { isInTop, type Field } from "./field.ts";
import { opponentsOf } from "../ranking/schedule.ts";
import { MOST_SAMPLES, plausibleAnswers } from "./plausible-answers.ts";
import { canRefitAll } from "./refit.ts";
import { byEstimate, byPoints, byRefit } from "./replay.ts";
import { allOf, chanceOf, eventOf, type Event } from "./samples.ts";

const FEWEST_SAMPLES = 512;
/** Answers drawn for one plan, which bounds its cost at any size. */
const DRAWS = 150_000;
const OPPONENTS_PAIRS = 150;
/** Strengths this close are level. */
const LEVEL = 1e-8;

interface Doubt {
  /** The share of plausible answers after which every image now in the top is still there, alone or jointly. */
  kept: number;
  /** The worthiest first. */
  bearings: Bearing[];
}

const NO_DOUBT: Doubt = { kept: 1, bearings: [] };

/** The contenders' open pairs, then their opponents', starting with the contenders nearest to the line. */
function pairsToSample({ open, schedule, size, isRoundRobin }: Field, contenders: readonly number[]): number[] {
  const remoteness = new Float64Array(size).fill(Infinity);
  contenders.forEach((image, rank) => {
    remoteness[image] = 0;
    if (isRoundRobin) return;
    for (const other of opponentsOf(schedule, image)) remoteness[other] = Math.min(remoteness[other]!, rank + 1);
  });
  const remotenessOf = (pair: number): number => Math.min(remoteness[open.a[pair]!]!, remoteness[open.b[pair]!]!);
  const pairs = [...open.a.keys()].filter((pair) => remotenessOf(pair) < Infinity);
  const own = pairs.filter((pair) => remotenessOf(pair) === 0).length;
  return pairs.sort((x, y) => remotenessOf(x) - remotenessOf(y)).slice(0, own + OPPONENTS_PAIRS);
}

/** For each contender, the samples in which fewer than `seats` others end above it. */
function seatedIn(ends: readonly Float64Array[], seats: number, samples: number): Event[] {
  // For each sample, the best ends so far, highest first.
  const best = new Float64Array(samples * seats).fill(-Infinity);
  for (const own of ends) {
    for (let sample = 0; sample < samples; sample++) {
      const end = own[sample]!;
      let slot = (sample + 1) * seats - 1;
      if (end <= best[slot]!) continue;
      for (; slot > sample * seats && best[slot - 1]! < end; slot--) best[slot] = best[slot - 1]!;
      best[slot] = end;
    }
  }
  const flags = new Uint8Array(samples);
  return ends.map((own) => {
    for (let sample = 0; sample < samples; sample++)
      flags[sample] = Number(own[sample]! + LEVEL >= best[(sample + 1) * seats - 1]!);
    return eventOf(flags, 1);
  });
}

/** Samples answers to the open pairs, and sees who has a seat after each set of them. */
export function doubtOf(field: Field): Doubt {
  const { open } = field;
  if (open.a.length === 0) return NO_DOUBT;
  const { contenders, seats } = contestOf(field);
  const replay = field.isRoundRobin ? byPoints : canRefitAll(field) ? byRefit : byEstimate;
  const pairs = replay === byRefit ? [...open.a.keys()] : pairsToSample(field, contenders);
  if (pairs.length === 0) return NO_DOUBT;
  const samples = Math.max(FEWEST_SAMPLES, Math.min(MOST_SAMPLES, 32 * Math.floor(DRAWS / 32 / pairs.length)));
  const answers = plausibleAnswers(field, pairs, samples);
  const seated = seatedIn(replay(field, { pairs, answers, samples }, contenders), seats, samples);
  const stays = allOf(seated.filter((_, at) => isInTop(field, contenders[at]!)));
  const weigh = weigherOf(field, { contenders, seats, seated, stays });
  const bearings = pairs.map((pair, index) => weigh(pair, answers[index]!));
  return { kept: chanceOf(stays), bearings: bearings.sort((x, y) => y.worth - x.worth) };
}
