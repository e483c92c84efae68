import type { Journal } from "../contract/journal/journal.ts";
import { questionOf, questionOfKey, type Question } from "../contract/question.ts";
import { forEachCycle } from "./cycles.ts";
import type { Ledger } from "./ledger.ts";
import { liveRulings } from "./rulings.ts";
import type { Games, Tournament } from "./tournament.ts";

/** The keys of the cycles that people have put in order or accepted. Each is asked once, so that the queue ends. */
export function askedCycles(ledger: Ledger, journal: Journal): Set<string> {
  const answered = [
    ...journal.acceptedCycles.keys(),
    ...[...journal.answers.values()].flatMap(({ question, deciding }) => (deciding ? question : [])),
    ...[...ledger.reviewed].flatMap((pair) => liveRulings(pair, journal).map(({ review }) => review.question ?? "")),
  ];
  return new Set(answered.filter((key) => key.startsWith("cycle:")));
}

/** Visits each current cycle that nobody has answered, by the images' places in the tournament. */
export function forEachOpenCycle(
  { images, games }: { images: readonly { sha256: string }[]; games: Games },
  asked: ReadonlySet<string>,
  visit: (x: number, y: number, z: number) => void,
): void {
  const codeOf = (x: number, y: number, z: number): number => {
    const low = Math.min(x, y, z);
    const high = Math.max(x, y, z);
    return (low * games.size + (x + y + z - low - high)) * games.size + high;
  };
  const places = new Map(asked.size > 0 ? images.map((image, place) => [image.sha256, place]) : []);
  const answered = new Set<number>();
  for (const key of asked) {
    const [x = NaN, y = NaN, z = NaN] = questionOfKey(key).images.map((hash) => places.get(hash));
    answered.add(codeOf(x, y, z));
  }
  forEachCycle(games, (x, y, z) => {
    if (answered.size === 0 || !answered.has(codeOf(x, y, z))) visit(x, y, z);
  });
}

export function cycleQuestion({ images }: Tournament, cycle: readonly number[]): Question {
  return questionOf(cycle.map((place) => images[place]!.sha256));
}

/** Whether three images, given by hash, beat each other in a ring. */
export function isCycle(ledger: Ledger, images: readonly string[]): boolean {
  const winners = images.map((image, index) => {
    const pair = ledger.between(image, images[(index + 1) % 3]!);
    return pair && (pair.outcome === "a" || pair.outcome === "b") ? pair[pair.outcome] : undefined;
  });
  return !winners.includes(undefined) && new Set(winners).size === 3;
}
