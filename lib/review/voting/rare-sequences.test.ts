// Sequences that the model test found, each cut down to the steps that matter.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { RING, SPLIT } from "../../testing/fixtures.ts";
import { answer, teamOn } from "../../testing/team.ts";

async function reviewing(games, rule = "one") {
  const team = await teamOn(games, 2, rule);
  const { folder, lead, id } = team;
  const hashes = (numbers) => numbers.map((number) => folder.images[number].sha256);
  const ruling = (kind, numbers) => `/batches/${id}/${kind}/${hashes(numbers).join("/")}/ruling`;
  await lead.see({ images: folder.images.map(({ sha256 }) => ({ url: `/batches/${id}/images/${sha256}` })) });
  return {
    ...team,
    /** The number of the image that wins by the pair's last row of people's, if any does. */
    winner(...numbers) {
      const { pair } = folder.pairs.find(({ a, b }) => [a, b].every(({ sha256 }) => hashes(numbers).includes(sha256)));
      const row = folder.rows("matches.jsonl").findLast((row) => row.pair === pair && row.review);
      return numbers[hashes(numbers).indexOf(row?.winner_sha256)];
    },
    journal: () => readFileSync(folder.file("review.jsonl"), "utf8"),
    rule: (numbers, pick) => lead.call("PUT", ruling("pairs", numbers), { pick }),
    ruleCycle: (vote) => lead.call("PUT", ruling("cycles", [0, 1, 2]), vote),
    takeBack: (...numbers) => lead.call("DELETE", ruling("pairs", numbers)),
    setRule: (rule) => lead.call("PATCH", `/batches/${id}/setup`, { rule }),
    exclude: (person, method = "PUT") => lead.call(method, `/people/${person.id}/exclusion`),
  };
}

test("an order that was given beneath a lead's acceptance stands once the lead's rulings are gone", async () => {
  const { id, reviewers, ruleCycle, takeBack, winner } = await reviewing(RING);
  const task = await reviewers[0].take(id);
  await ruleCycle({ accept: true });
  await reviewers[0].vote(task, voteFor(task, [2, 1, 0]));
  await ruleCycle({ order: [0, 1, 2] });
  expect(winner(0, 1)).toBe(0);
  await takeBack(0, 1);
  expect(winner(0, 1)).toBe(1);
});

test("a note reaches the folder although its author was excluded when the answers were withdrawn", async () => {
  const { id, reviewers, exclude, takeBack, journal } = await reviewing(SPLIT);
  const [ann, bob] = reviewers;
  const task = await ann.take(id);
  await exclude(ann);
  await answer(bob, id, [0, 1]);
  await ann.vote(task, { pick: "tie", note: "both have six fingers" });
  await takeBack(0, 1);
  await exclude(ann, "DELETE");
  expect(journal()).toContain("both have six fingers");
});

test("a cycle stays answered when the answers on all of its pairs are withdrawn", async () => {
  const { id, lead, reviewers, takeBack } = await reviewing(RING);
  await answer(reviewers[0], id, [2, 1, 0]);
  await takeBack(0, 1);
  await takeBack(1, 2);
  await takeBack(0, 2);
  expect((await lead.ranking(id)).cycles).toMatchObject([{ asked: true }]);
});

test.for(["takeBack", "rule"])("an acceptance counts once no pair has the lead's order any more: %s", async (way) => {
  const team = await reviewing(RING);
  const { id, folder, reviewers, ruleCycle } = team;
  const task = await reviewers[0].take(id);
  await ruleCycle({ order: [0, 1, 2] });
  await reviewers[0].vote(task, { accept: true });
  const accepted = () => folder.rows("review.jsonl").filter(({ type }) => type === "cycle-accepted");
  const drop = (...pair) => (way === "rule" ? team.rule(pair, "right") : team.takeBack(...pair));
  await drop(0, 1);
  await drop(1, 2);
  expect(accepted()).toEqual([]);
  await drop(0, 2);
  expect(accepted()).toMatchObject([{ tasks: [task.id] }]);
});
