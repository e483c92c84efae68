import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal } from "../../testing/api.ts";
import { RING } from "../../testing/fixtures.ts";
import { answer, rulingsIn, teamOn } from "../../testing/team.ts";

async function rule(lead, { batch, kind, images }, vote) {
  await lead.see({ images });
  return lead.call("PUT", `/batches/${batch.id}/${kind}s/${images.map(({ sha256 }) => sha256).join("/")}/ruling`, vote);
}

test("three votes that differ go to the lead, with their notes and the judge's looks", async () => {
  const {
    folder,
    id,
    lead,
    reviewers: [a, b, c, d],
  } = await teamOn([[0, 1, "split"]], 4, "agreement");
  const first = await a.take(id);
  await a.vote(first, { ...voteFor(first, [0]), note: "sharper" });
  expect((await lead.get("/disagreements")).disagreements).toEqual([]);
  await answer(b, id, [1]);
  expect((await lead.get("/disagreements")).counts).toEqual({ disputed: 0, split: 1, settled: 0 });
  await answer(c, id, { pick: "tie" });
  expect(await d.post(`/batches/${id}/tasks`)).toMatchObject({ task: null, progress: { disputed: 1, held: 0 } });
  expect(rulingsIn(folder)).toEqual([]);

  const [entry] = (await lead.get(`/disagreements?batch=${id}`)).disagreements;
  const placeOf = (number) => entry.images.findIndex(({ file }) => file === `${number}.bmp`);
  expect(entry).toMatchObject({
    state: "disputed",
    votes: [
      { by: "r0", vote: { ...voteFor(entry, [0]), note: "sharper" } },
      { by: "r1", vote: voteFor(entry, [1]) },
      { by: "r2", vote: { pick: "tie" } },
    ],
    looks: [0, 1].map((number) => ({ shown: [placeOf(number), placeOf(1 - number)], winner: placeOf(number) })),
  });
  await rule(lead, entry, voteFor(entry, [1]));
  expect(rulingsIn(folder)).toEqual(["1.bmp"]);
  expect(await lead.get("/disagreements?settled=true")).toMatchObject({
    counts: { disputed: 0, split: 0, settled: 1 },
    disagreements: [{ votes: { length: 3 }, rulings: [{ by: "lead", winner: placeOf(1) }] }],
  });
});

test("neither a late vote nor a changed rule overturns the lead", async () => {
  const {
    folder,
    id,
    lead,
    reviewers: [a, b, c],
  } = await teamOn([[0, 1, "split"]], 3, "agreement");
  await answer(a, id, [0]);
  await answer(b, id, [1]);
  const late = await c.take(id);
  const [entry] = (await lead.get("/disagreements")).disagreements;
  await rule(lead, entry, voteFor(entry, [1]));
  await c.vote(late, voteFor(late, [0]));
  await lead.call("PATCH", "/defaults", { rule: "one" });
  expect(rulingsIn(folder)).toEqual(["1.bmp"]);
  expect((await lead.get("/disagreements?settled=true")).disagreements[0].votes).toHaveLength(3);
});

test("a revised vote ends a disagreement", async () => {
  const {
    folder,
    id,
    lead,
    reviewers: [a, b],
  } = await teamOn([[0, 1, "split"]], 2, "agreement");
  await answer(a, id, [0]);
  const task = await answer(b, id, [1]);
  await b.vote(task, voteFor(task, [0]));
  expect(rulingsIn(folder)).toEqual(["0.bmp"]);
  expect((await lead.get("/disagreements")).counts).toEqual({ disputed: 0, split: 0, settled: 0 });
});

test("the lead orders a disputed cycle, and can accept it instead", async () => {
  const {
    folder,
    id,
    lead,
    reviewers: [a, b, c],
  } = await teamOn(RING, 3, "agreement");
  await answer(a, id, [0, 1, 2]);
  await answer(b, id, [1, 0, 2]);
  await answer(c, id, { accept: true });
  const [entry] = (await lead.get("/disagreements")).disagreements;
  expect(entry.votes.map(({ vote }) => vote)).toEqual([
    voteFor(entry, [0, 1, 2]),
    voteFor(entry, [1, 0, 2]),
    { accept: true },
  ]);
  await expectRefusal(
    lead.call("PUT", `/batches/${id}/cycles/${entry.images.map(({ sha256 }) => sha256).join("/")}/ruling`, {
      accept: true,
    }),
    409,
    "not-shown",
  );

  await rule(lead, entry, voteFor(entry, [2, 1, 0]));
  expect((await lead.ranking(id)).ranking.map(({ file }) => file)).toEqual(["2.bmp", "1.bmp", "0.bmp"]);
  await rule(lead, entry, { accept: true });
  expect((await lead.ranking(id)).cycle_count).toBe(1);
  expect(folder.rows("review.jsonl").filter(({ type }) => type !== "ruling")).toMatchObject([
    { type: "cycle-accepted", by: "lead" },
  ]);
  expect(await lead.get(`/batches/${id}`)).toMatchObject({ open: 0 });
});
