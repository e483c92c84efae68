const EQUAL_WITHIN = 1e-9;
/** A row under this many times as strong as the next is not established above it. */
export const CLOSE_RATIO = 1.5;

export function equallyStrong(stronger: number, weaker: number): boolean {
  return stronger - weaker <= EQUAL_WITHIN * stronger;
}

export function orderOf(strengths: Float64Array, hashes: readonly string[]): Int32Array {
  const order = Int32Array.from(hashes.keys()).sort((x, y) => strengths[y]! - strengths[x]!);
  let runStart = 0;
  for (let place = 1; place <= order.length; place++) {
    if (place < order.length && equallyStrong(strengths[order[place - 1]!]!, strengths[order[place]!]!)) continue;
    if (place - runStart > 1) order.subarray(runStart, place).sort((x, y) => (hashes[x]! < hashes[y]! ? -1 : 1));
    runStart = place;
  }
  return order;
}
