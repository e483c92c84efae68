import type { Schedule } from "../../ranking/schedule.ts";
import type { Games } from "../../ranking/tournament.ts";
import type { Dice } from "./dice.ts";

/** Weak log-normal priors, as the median and the deviation of the logarithm. Any real batch outweighs them. */
const SPREAD_PRIOR = { median: 1, width: 0.75 };
const TIES_PRIOR = { median: 1, width: 1.5 };

/** A running product is moved into its logarithm before it can overflow. */
const LARGE = 1e100;

function logPrior(value: number, { median, width }: typeof SPREAD_PRIOR): number {
  return -((Math.log(value / median) / width) ** 2) / 2;
}

/**
 * A Markov chain over the qualities that could have produced the games. The model is Bradley-Terry with Davidson's ties
 * (1970): at a gap d in quality, a win, a tie and a loss have odds exp(d) : ties : exp(-d). Only points count in it, as
 * in the ranking. Qualities are normal; their spread and the odds of a tie are learned from the batch.
 */
export class Chain {
  readonly quality: Float64Array;
  /** exp(quality), so that a game costs no call of exp or log. */
  readonly #power: Float64Array;
  /** By image: wins less losses. */
  readonly #lead: Float64Array;
  readonly #tied: number;
  #spread = SPREAD_PRIOR.median;
  #ties = TIES_PRIOR.median;

  constructor(
    private readonly games: Games,
    private readonly schedule: Schedule,
    private readonly groups: readonly number[][],
    private readonly dice: Dice,
    strengths: Float64Array,
  ) {
    this.quality = strengths.map((strength) => Math.log(strength) / 2);
    this.#power = this.quality.map(Math.exp);
    this.#lead = strengths.map((_, image) =>
      schedule.share
        .subarray(schedule.start[image], schedule.start[image + 1])
        .reduce((lead, share) => lead + 2 * share - 1, 0),
    );
    this.#tied = games.score.reduce((tied, score) => tied + Number(score === 0.5), 0);
  }

  /** Offers every quantity one Metropolis step. It takes time in proportion to the games and images. */
  sweep(): void {
    for (let image = 0; image < this.games.size; image++) this.#moveImage(image);
    for (const group of this.groups) this.#shiftGroup(group);
    this.#moveSpread();
    this.#moveScaleAndTies();
  }

  #accepts(logRatio: number): boolean {
    return logRatio >= 0 || this.dice.uniform() < Math.exp(logRatio);
  }

  /** A symmetric step, sized for a quantity that is known to within `deviation`. */
  #step(deviation: number): number {
    return (2 * this.dice.uniform() - 1) * 4 * deviation;
  }

  #moveImage(image: number): void {
    const { start, opponent } = this.schedule;
    const [power, ties] = [this.#power, this.#ties];
    const played = start[image + 1]! - start[image]!;
    const step = this.#step(1 / Math.sqrt(played / 3 + this.#spread ** -2));
    const from = power[image]!;
    const to = from * Math.exp(step);
    const squares = step * (2 * this.quality[image]! + step);
    let logRatio = step * (this.#lead[image]! + played) - squares / (2 * this.#spread ** 2);
    let ratio = 1;
    for (let slot = start[image]!; slot < start[image + 1]!; slot++) {
      const other = power[opponent[slot]!]!;
      ratio *= (from * (from + ties * other) + other * other) / (to * (to + ties * other) + other * other);
      if (ratio < LARGE && ratio > 1 / LARGE) continue;
      logRatio += Math.log(ratio);
      ratio = 1;
    }
    if (!this.#accepts(logRatio + Math.log(ratio))) return;
    this.quality[image]! += step;
    power[image] = to;
  }

  /** No game says where a whole group stands, so its mean is drawn afresh from the prior. */
  #shiftGroup(group: readonly number[]): void {
    const mean = group.reduce((sum, image) => sum + this.quality[image]!, 0) / group.length;
    const shift = (this.dice.normal() * this.#spread) / Math.sqrt(group.length) - mean;
    for (const image of group) this.#power[image] = Math.exp((this.quality[image]! += shift));
  }

  #moveSpread(): void {
    const { size } = this.games;
    const squares = this.quality.reduce((sum, quality) => sum + quality * quality, 0);
    const density = (spread: number): number =>
      logPrior(spread, SPREAD_PRIOR) - size * Math.log(spread) - squares / (2 * spread * spread);
    const spread = this.#spread * Math.exp(this.#step(1 / Math.sqrt(2 * size)));
    if (this.#accepts(density(spread) - density(this.#spread))) this.#spread = spread;
  }

  /** Stretches all qualities with their spread, which single steps would take very long to do. */
  #moveScaleAndTies(): void {
    const deviation = 1 / Math.sqrt(this.games.score.length + 4);
    const scale = Math.exp(this.#step(deviation));
    const ties = this.#ties * Math.exp(this.#step(2 * deviation));
    const power = this.quality.map((quality) => Math.exp(quality * scale));
    const gain = this.#logDensity(power, scale, ties) - this.#logDensity(this.#power, 1, this.#ties);
    if (!this.#accepts(gain)) return;
    this.quality.set(this.quality.map((quality) => quality * scale));
    this.#power.set(power);
    this.#spread *= scale;
    this.#ties = ties;
  }

  #logDensity(power: Float64Array, scale: number, ties: number): number {
    const { a, b } = this.games;
    let density = logPrior(this.#spread * scale, SPREAD_PRIOR) + logPrior(ties, TIES_PRIOR);
    density += this.#tied * Math.log(ties);
    for (let image = 0; image < power.length; image++) density += scale * this.quality[image]! * this.#lead[image]!;
    let product = 1;
    for (let game = 0; game < a.length; game++) {
      const odds = power[a[game]!]! / power[b[game]!]!;
      product *= odds + ties + 1 / odds;
      if (product < LARGE) continue;
      density -= Math.log(product);
      product = 1;
    }
    return density - Math.log(product);
  }
}
