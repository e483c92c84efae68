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

/** Gathers games into a meeting for each two sources, one prompt after another. */
export class PromptMeetings {
  #meetings: Meeting[] = [];
  /** For each two sources, one more than their meeting's place. A map for each prompt would take most of the time. */
  readonly #places: Int32Array;

  constructor(private readonly size: number) {
    this.#places = new Int32Array(size * size);
  }

  add(a: number, b: number, games: number, wins: number, correction = 0): void {
    if (a > b) return this.add(b, a, games, games - wins, -correction);
    const place = this.#places[a * this.size + b]!;
    if (place === 0) {
      this.#places[a * this.size + b] = this.#meetings.push({ a, b, games, wins, correction });
      return;
    }
    const known = this.#meetings[place - 1]!;
    known.games += games;
    known.wins += wins;
    known.correction += correction;
  }

  /** Gives the prompt's meetings, and begins the next. */
  take(): Meeting[] {
    const meetings = this.#meetings;
    for (const { a, b } of meetings) this.#places[a * this.size + b] = 0;
    this.#meetings = [];
    return meetings;
  }
}
