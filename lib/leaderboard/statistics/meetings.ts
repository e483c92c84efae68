/** What two sources, given by their numbers, came to on one prompt. */
export interface Meeting {
  a: number;
  b: number;
  games: number;
  /** Source a's, a tie counting half. */
  wins: number;
  /** What the judge's figure adds to `wins`, where people's answers correct it. */
  correction: number;
}

/** A square table of numbers, one for each source against each. */
export type Matrix = Float64Array[];

export function zeros(size: number): Matrix {
  return Array.from({ length: size }, () => new Float64Array(size));
}

export const sum = (values: Float64Array | readonly number[]): number =>
  (values as readonly number[]).reduce((total, value) => total + value, 0);

/** One kind of evidence on a study. Prompts are independent of each other; the meetings on one prompt are not. */
export class Evidence {
  readonly games: Matrix;
  /** The row's wins against the column, as they were given. */
  readonly wins: Matrix;
  /** The same with the corrections. */
  readonly corrected: Matrix;
  /** On how many prompts each source has a game. */
  readonly promptsOf: number[];

  /** `schedule` says how many pairs of each two sources the games are a sample of. Without it, they are all there is. */
  constructor(
    readonly size: number,
    readonly prompts: readonly (readonly Meeting[])[],
    readonly schedule?: Matrix,
  ) {
    [this.games, this.wins, this.corrected] = [zeros(size), zeros(size), zeros(size)];
    this.promptsOf = new Array<number>(size).fill(0);
    const lastPrompt = new Int32Array(size).fill(-1);
    const add = (prompt: number, source: number, rival: number, games: number, wins: number, more: number): void => {
      this.corrected[source]![rival]! += wins + more;
      if (games === 0) return;
      this.games[source]![rival]! += games;
      this.wins[source]![rival]! += wins;
      if (lastPrompt[source] !== prompt) this.promptsOf[source]!++;
      lastPrompt[source] = prompt;
    };
    prompts.forEach((meetings, prompt) => {
      for (const { a, b, games, wins, correction } of meetings) {
        add(prompt, a, b, games, wins, correction);
        add(prompt, b, a, games, games - wins, -correction);
      }
    });
  }

  get isEmpty(): boolean {
    return this.promptsOf.every((count) => count === 0);
  }
}

/** Gathers one prompt's games into a meeting for each two sources. */
export class PromptMeetings {
  readonly #meetings = new Map<number, Meeting>();

  constructor(private readonly size: number) {}

  add(a: number, b: number, games: number, wins: number, correction = 0): void {
    if (a > b) return this.add(b, a, games, games - wins, -correction);
    const known = this.#meetings.get(a * this.size + b);
    if (!known) return void this.#meetings.set(a * this.size + b, { a, b, games, wins, correction });
    known.games += games;
    known.wins += wins;
    known.correction += correction;
  }

  get all(): Meeting[] {
    return [...this.#meetings.values()];
  }
}
