import type { Evidence } from "./meetings.ts";

/**
 * By Ville's inequality, the evidence against two equal sources ever reaches this in at most 4.6% of studies. That leaves
 * some of the promised 5% for what the theorem does not cover: differences are not normal, and prompts come up again.
 */
export const ENOUGH = 22;
/** The test is keenest on a lead of about 1/√10 of the spread between prompts. Any value would keep it valid. */
const PRECISION = 10;

/** A source's meetings with one rival, in three lists of the same length. */
interface Played {
  prompts: number[];
  games: number[];
  wins: number[];
}

/**
 * The e-value of a t-test with a normal mixture over the effect (Lai, 1976; Wang and Ramdas, 2023), from `count`
 * differences with this sum and this sum of squares. Unlike a p-value, it may be looked at after every answer.
 */
export function evidenceOf(count: number, total: number, squares: number): number {
  if (squares === 0) return 0;
  const room = count + PRECISION;
  return Math.sqrt(PRECISION / room) * (room / (room - Math.min(count, total ** 2 / squares))) ** (count / 2);
}

/**
 * The one test that sets two sources apart, and so stops a study. Each prompt gives one difference, from the two's games
 * with each other and with the rivals that they share, rival by rival as in Mantel and Haenszel's test. For equal sources
 * its mean is 0 whomever they met. It reads answers as they were given, so a judge's bias cannot make a winner of people's.
 */
export class ApartTest {
  /** By source, and then by rival. */
  readonly #played: Map<number, Played>[];
  readonly #differences: Float64Array;
  readonly #counted: Uint8Array;

  constructor(private readonly evidence: Evidence) {
    this.#played = Array.from({ length: evidence.size }, () => new Map());
    this.#differences = new Float64Array(evidence.prompts.length);
    this.#counted = new Uint8Array(evidence.prompts.length);
    evidence.prompts.forEach((meetings, prompt) => {
      for (const { a, b, games, wins } of meetings) {
        if (games === 0) continue;
        this.#note(a, b, prompt, games, wins);
        this.#note(b, a, prompt, games, games - wins);
      }
    });
  }

  isAhead(source: number, other: number): boolean {
    const [differences, counted] = [this.#differences.fill(0), this.#counted.fill(0)];
    const direct = this.#played[source]!.get(other);
    let total = direct ? this.#add(direct, 0.5, 1, 1) : 0;
    const { games, wins } = this.evidence;
    for (const [rival, own] of this.#played[source]!) {
      const theirs = this.#played[other]!.get(rival);
      if (!theirs) continue;
      const both = games[source]![rival]! + games[other]![rival]!;
      const usual = (wins[source]![rival]! + wins[other]![rival]!) / both;
      // `usual` was taken from these very meetings, which hides one meeting's worth of their spread.
      const meetings = own.prompts.length + theirs.prompts.length;
      const widening = Math.sqrt(meetings / (meetings - 1));
      total += this.#add(own, usual, games[other]![rival]! / both, widening);
      total += this.#add(theirs, usual, -games[source]![rival]! / both, widening);
    }
    let count = 0;
    let squares = 0;
    for (let prompt = 0; prompt < counted.length; prompt++) {
      count += counted[prompt]!;
      squares += differences[prompt]! * differences[prompt]!;
    }
    return total > 0 && evidenceOf(count, total, squares) >= ENOUGH;
  }

  #note(source: number, rival: number, prompt: number, games: number, wins: number): void {
    let played = this.#played[source]!.get(rival);
    if (!played) this.#played[source]!.set(rival, (played = { prompts: [], games: [], wins: [] }));
    played.prompts.push(prompt);
    played.games.push(games);
    played.wins.push(wins);
  }

  /** Adds the wins above the `usual` share to their prompts' differences, and gives the sum of them. */
  #add({ prompts, games, wins }: Played, usual: number, weight: number, widening: number): number {
    const differences = this.#differences;
    const counted = this.#counted;
    let total = 0;
    for (let at = 0; at < prompts.length; at++) {
      const difference = weight * (wins[at]! - games[at]! * usual);
      total += difference;
      differences[prompts[at]!]! += difference * widening;
      counted[prompts[at]!] = 1;
    }
    return total;
  }
}
