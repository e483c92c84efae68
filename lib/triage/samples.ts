/** Something that is true in some of the samples, a bit each. */
export type Event = Int32Array;

/** The samples that have a value. Their number must be a multiple of 32. */
export function eventOf(values: Uint8Array, value: number): Event {
  const words = new Int32Array(values.length / 32);
  for (let sample = 0; sample < values.length; sample++)
    words[sample >> 5]! |= Number(values[sample] === value) << sample;
  return words;
}

/** The share of the samples in which both are true. */
export function chanceOf(first: Event, second: Event = first): number {
  let count = 0;
  for (let word = 0; word < first.length; word++) {
    let bits = first[word]! & second[word]!;
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    count += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count / (32 * first.length);
}

export function allOf(events: readonly Event[]): Event {
  return events.reduce((all, event) => all.map((word, index) => word & event[index]!));
}
