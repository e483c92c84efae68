import type { Games } from "./tournament.ts";

/** Three images by number: the first beat the second, the second the third, and the third the first. */
export type Triangle = [number, number, number];

/**
 * Visits each triangle of wins once. Every win is stored at its less connected end (Chiba and Nishizeki, 1985), so one
 * image that met all the others costs no more than its games.
 */
export function forEachCycle({ size, a, b, score }: Games, visit: (x: number, y: number, z: number) => void): void {
  const degree = new Int32Array(size);
  for (let game = 0; game < score.length; game++) {
    degree[a[game]!]!++;
    degree[b[game]!]!++;
  }
  const storedAtA = (game: number): boolean => (degree[a[game]!]! - degree[b[game]!]! || a[game]! - b[game]!) < 0;

  const start = new Int32Array(size + 1);
  for (let game = 0; game < score.length; game++) {
    if (score[game] !== 0.5) start[(storedAtA(game) ? a[game]! : b[game]!) + 1]!++;
  }
  for (let image = 0; image < size; image++) start[image + 1]! += start[image]!;
  const opponent = new Int32Array(start[size]!);
  // 1 where the storing image won, -1 where it lost.
  const result = new Int8Array(start[size]!);
  const free = start.slice();
  for (let game = 0; game < score.length; game++) {
    if (score[game] === 0.5) continue;
    const atA = storedAtA(game);
    const slot = free[atA ? a[game]! : b[game]!]!++;
    opponent[slot] = atA ? b[game]! : a[game]!;
    result[slot] = atA === score[game]! > 0.5 ? 1 : -1;
  }

  const resultOfX = new Int8Array(size);
  for (let x = 0; x < size; x++) {
    for (let xy = start[x]!; xy < start[x + 1]!; xy++) resultOfX[opponent[xy]!] = result[xy]!;
    for (let xy = start[x]!; xy < start[x + 1]!; xy++) {
      const y = opponent[xy]!;
      const direction = result[xy]!;
      for (let yz = start[y]!; yz < start[y + 1]!; yz++) {
        const z = opponent[yz]!;
        if (resultOfX[z] !== -direction || result[yz] !== direction) continue;
        if (direction > 0) visit(x, y, z);
        else visit(x, z, y);
      }
    }
    for (let xy = start[x]!; xy < start[x + 1]!; xy++) resultOfX[opponent[xy]!] = 0;
  }
}

/** The `limit` entries with the lowest keys, without holding the rest: a dense batch has millions of cycles. */
export class Lowest<Entry> {
  #kept: { key: number; entry: Entry }[] = [];
  #bar = Infinity;

  constructor(private readonly limit: number) {}

  admits(key: number): boolean {
    return key < this.#bar;
  }

  add(key: number, entry: Entry): void {
    if (this.#kept.push({ key, entry }) >= 2 * this.limit) this.#trim();
  }

  sorted(): Entry[] {
    this.#trim();
    return this.#kept.map(({ entry }) => entry);
  }

  #trim(): void {
    this.#kept = this.#kept.sort((left, right) => left.key - right.key).slice(0, this.limit);
    this.#bar = this.#kept[this.limit - 1]?.key ?? Infinity;
  }
}
