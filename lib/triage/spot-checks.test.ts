import { expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { newMatchRow, newPairRow } from "../contract/new-rows.ts";
import { Ledger } from "../ranking/ledger.ts";
import { tournamentOf } from "../ranking/tournament.ts";
import { everyPair } from "../testing/situation.ts";
import { spotChecksDue } from "./spot-checks.ts";

/** Five images. The judge splits on the first pair, and decides the other nine. */
function judged(seed) {
  const image = (number) => ({ file: `${number}`, sha256: sha256(`${seed} ${number}`) });
  const pairs = everyPair(5).map(([a, b]) => newPairRow(image(a), image(b)));
  const looks = pairs.flatMap((pair, at) => [
    newMatchRow(pair, "1", "a"),
    newMatchRow(pair, "2", at === 0 ? "b" : "a"),
  ]);
  return tournamentOf(Ledger.of(pairs, looks));
}

test("over many batches of one question, checks keep their share and fall evenly on the decided pairs", () => {
  const batches = 1800;
  const drawn = Array.from({ length: batches }, (_, seed) => spotChecksDue(judged(seed), [], 0.2, `${seed}`)).flat();
  expect(drawn.length / (drawn.length + batches)).toBeCloseTo(0.2, 1);
  const counts = everyPair(5).map(
    ([a, b]) => drawn.filter((pair) => pair.a.file === `${a}` && pair.b.file === `${b}`).length,
  );
  expect(counts[0]).toBe(0);
  for (const count of counts.slice(1)) expect(Math.abs(count - drawn.length / 9)).toBeLessThan(25);
});
