import type { Evidence } from "./meetings.ts";

/**
 * By Ville's inequality, the evidence against two equal sources ever reaches this in at most 4% of studies. That leaves
 * some of the promised 5% for what the theorem does not cover: differences are not normal, and prompts come up again.
 */
const ENOUGH = 25;
/** The test is keenest on a lead of about 1/√12 of the spread between prompts. Any value would keep it valid. */
const PRECISION = 12;

/** A source's games against one rival on one prompt. */
interface Played {
  prompt: number;
  rival: number;
  games: number;
  wins: number;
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
  readonly #played: Played[][];
  readonly #differences: Float64Array;
  readonly #counted: Uint8Array;

  constructor(private readonly evidence: Evidence) {
    this.#played = Array.from({ length: evidence.size }, () => []);
    this.#differences = new Float64Array(evidence.prompts.length);
    this.#counted = new Uint8Array(evidence.prompts.length);
    evidence.prompts.forEach((meetings, prompt) => {
      for (const { a, b, games, wins } of meetings) {
        if (games === 0) continue;
        this.#played[a]!.push({ prompt, rival: b, games, wins });
        this.#played[b]!.push({ prompt, rival: a, games, wins: games - wins });
      }
    });
  }

  isAhead(source: number, other: number): boolean {
    const [differences, counted] = [this.#differences.fill(0), this.#counted.fill(0)];
    const total = this.#addGames(source, other, 1) + this.#addGames(other, source, -1);
    let count = 0;
    let squares = 0;
    for (let prompt = 0; prompt < counted.length; prompt++) {
      count += counted[prompt]!;
      squares += differences[prompt]! ** 2;
    }
    return total > 0 && evidenceOf(count, total, squares) >= ENOUGH;
  }

  /** Adds what one of the two did above what both did on average, and gives the sum of it. */
  #addGames(own: number, other: number, sign: number): number {
    const { games: played, wins: won, met } = this.evidence;
    let total = 0;
    for (const { prompt, rival, games, wins } of this.#played[own]!) {
      let difference = (wins - games / 2) / 2;
      let widening = 1;
      if (rival !== other) {
        const theirs = played[other]![rival]!;
        if (theirs === 0) continue;
        const both = played[own]![rival]! + theirs;
        difference = (wins - (games * (won[own]![rival]! + won[other]![rival]!)) / both) * (theirs / both);
        // The average was taken from these very meetings, which hides one meeting's worth of their spread.
        const meetings = met[own]![rival]! + met[other]![rival]!;
        widening = Math.sqrt(meetings / (meetings - 1));
      }
      total += sign * difference;
      this.#differences[prompt]! += sign * difference * widening;
      this.#counted[prompt] = 1;
    }
    return total;
  }
}
