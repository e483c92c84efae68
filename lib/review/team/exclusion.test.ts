import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal } from "../../testing/api.ts";
import { roundRobin, splits } from "../../testing/fixtures.ts";
import { answer, rulingsIn, teamOn } from "../../testing/team.ts";

/** Two abstained pairs and a cycle, no two of which share an image. */
const GAMES = roundRobin(7, (x, y) => ({ "0 1": "split", "2 3": "split", "4 6": "b" })[`${x} ${y}`]);
const BACKWARDS = [6, 5, 4, 3, 2, 1, 0];

const exclusion = (lead, person, method = "PUT") => lead.call(method, `/people/${person.id}/exclusion`);

async function resultOf({ lead, id }) {
  const { ranking, abstained, cycle_count, subject } = await lead.ranking(id);
  return { rows: ranking.map(({ image, ...row }) => row), abstained, cycle_count, subject };
}

test("after an exclusion or an undo, the ranking is that of a fresh batch without those votes", async () => {
  const [team, fresh] = [await teamOn(GAMES, 2), await teamOn(GAMES, 1)];
  const [careful, careless] = team.reviewers;
  const task = await answer(careful, team.id);
  const kept = task.images.map(({ width }) => width).sort();
  for (let same = false; !same;) {
    const twin = await fresh.reviewers[0].take(fresh.id);
    same = String(twin.images.map(({ width }) => width).sort()) === String(kept);
    await (same ? fresh.reviewers[0].vote(twin, voteFor(twin)) : fresh.reviewers[0].post(`/tasks/${twin.id}/skip`));
  }
  const slips = [await answer(careless, team.id, BACKWARDS), await answer(careless, team.id, BACKWARDS)];
  const withSlips = await resultOf(team);
  expect(withSlips).not.toEqual(await resultOf(fresh));

  expect(await exclusion(team.lead, careless)).toMatchObject({ votes: 2, waiting: 0 });
  expect(await resultOf(team)).toEqual(await resultOf(fresh));
  await exclusion(team.lead, careless, "DELETE");
  expect(await resultOf(team)).toEqual(withSlips);
  for (const slip of slips) await careless.undo(slip);
  expect(await resultOf(team)).toEqual(await resultOf(fresh));
});

test("an excluded reviewer's questions go to others, and a vote of theirs on its way is kept but does not count", async () => {
  const {
    folder,
    id,
    lead,
    reviewers: [a, b],
  } = await teamOn([[0, 1, "split"]], 2);
  const held = await a.take(id);
  await exclusion(lead, a);
  await expectRefusal(a.post(`/batches/${id}/tasks`), 403, "excluded");
  await a.vote(held, voteFor(held, [1]));
  expect(rulingsIn(folder)).toEqual([]);
  await answer(b, id, [0]);
  await exclusion(lead, a, "DELETE");
  expect(rulingsIn(folder)).toEqual(["0.bmp", "1.bmp"]);
});

test("a signed-off batch follows an exclusion when it is reopened", async () => {
  const {
    folder,
    id,
    lead,
    reviewers: [a],
  } = await teamOn([[0, 1, "split"]], 1);
  await answer(a, id);
  await lead.signOff(id);
  expect(await exclusion(lead, a)).toMatchObject({ votes: 1, waiting: 1 });
  expect(rulingsIn(folder)).toEqual(["0.bmp"]);
  await lead.post(`/batches/${id}/reopen`);
  expect(rulingsIn(folder)).toEqual(["0.bmp", "withdrawn"]);
});

test("reviewers are measured by the image that they chose, and the excluded are left out of alpha", async () => {
  const {
    id,
    lead,
    reviewers: [a, b, c],
  } = await teamOn(splits(8), 3, "agreement");
  const backwards = Array.from({ length: 16 }, (_, n) => 15 - n);
  let lefts = 0;
  for (let n = 0; n < 8; n++) {
    const task = await answer(a, id);
    if (voteFor(task).pick === "left") lefts++;
    await answer(b, id, backwards);
    await answer(c, id);
  }
  const before = await lead.get(`/reviewers?batch=${id}`);
  expect(before.reviewers).toMatchObject([
    { name: "r0", votes: 8, left: lefts, right: 8 - lefts, compared: 16, agreed: 8 },
    { name: "r1", votes: 8, compared: 16, agreed: 0 },
    { name: "r2", votes: 8, compared: 16, agreed: 8 },
  ]);
  expect(before.reviewers[0].seconds).toBeGreaterThan(0);
  expect(before.alpha).toBeLessThan(0);
  await exclusion(lead, b);
  expect(await lead.get("/reviewers")).toMatchObject({
    alpha: 1,
    sharedPairs: 8,
    reviewers: [{ compared: 8, agreed: 8 }, { excluded: true, compared: 16, agreed: 0 }, { compared: 8 }],
  });
});
