import { appendFileSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatLine, newMatchRow } from "../../contract/new-rows.ts";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal } from "../../testing/api.ts";
import { numberOf } from "../../testing/batch.ts";
import { answer, teamOn } from "../../testing/team.ts";

/** Once 0 has beaten 1, the three beat each other in a ring. */
const ALMOST_A_CYCLE = [
  [0, 1, "split"],
  [1, 2, "a"],
  [2, 0, "a"],
];
/** 0, 1, 2 and 0, 1, 3, which share the pair 0 and 1. */
const TWO_CYCLES = [
  [0, 1, "a"],
  [1, 2, "a"],
  [2, 0, "a"],
  [1, 3, "a"],
  [3, 0, "a"],
  [2, 3, "a"],
];

async function reviewing(games, rule) {
  const team = await teamOn(games, 2, rule);
  const { folder, lead, id } = team;
  const hash = (number) => folder.images[number].sha256;
  const route = (left, right) => `/batches/${id}/pairs/${hash(left)}/${hash(right)}`;
  await lead.see({ images: folder.images.map(({ sha256 }) => ({ url: `/batches/${id}/images/${sha256}` })) });
  const peoples = () => folder.rows("matches.jsonl").filter(({ review }) => review && review.action !== "restate");
  /** By the file alone: the pair's last row of people's. */
  function standing(left, right) {
    const { pair } = folder.pairs.find(({ a, b }) =>
      [a, b].every(({ sha256 }) => [hash(left), hash(right)].includes(sha256)),
    );
    return peoples().findLast((row) => row.pair === pair);
  }
  return {
    ...team,
    peoples,
    standing,
    winner: (left, right) => [left, right].find((number) => hash(number) === standing(left, right)?.winner_sha256),
    written: () => ["matches.jsonl", "review.jsonl"].map((name) => readFileSync(folder.file(name), "utf8")).join(""),
    pair: (left, right) => lead.get(route(left, right)),
    rule: (left, right, pick) => lead.call("PUT", `${route(left, right)}/ruling`, { pick }),
    takeBack: (left, right, query = "") => lead.call("DELETE", `${route(left, right)}/ruling${query}`),
    exclude: (person, method = "PUT") => lead.call(method, `/people/${person.id}/exclusion`),
    overridden: async (person) =>
      (await person.get(`/batches/${id}/answers`)).answers.map(({ overridden }) => overridden?.by),
    expire: (task) => team.db.task.update({ where: { id: task.id }, data: { leasedUntil: new Date(0) } }),
  };
}

test("an answer beneath a later order says so, keeps its note, and stands again only when insisted on", async () => {
  const { id, reviewers, winner, written, overridden } = await reviewing(ALMOST_A_CYCLE);
  const [ann] = reviewers;
  const first = await answer(ann, id, [0, 1]);
  await answer(ann, id, [1, 2, 0]);
  expect(winner(0, 1)).toBe(1);

  const noted = { ...voteFor(first, [0, 1]), note: "the hands are better" };
  expect((await ann.vote(first, noted)).overridden.by).toBe("own");
  expect(winner(0, 1)).toBe(1);
  expect(written()).toContain("the hands are better");
  expect(await overridden(ann)).toEqual(["own", undefined]);

  expect((await ann.vote(first, { ...noted, insist: true })).overridden).toBeUndefined();
  expect(winner(0, 1)).toBe(0);
  expect(await overridden(ann)).toEqual([undefined, "own"]);
  await ann.undo(first);
  expect(winner(0, 1)).toBe(1);
});

test("a changed pick is the latest answer, also over an order", async () => {
  const { id, reviewers, standing } = await reviewing(ALMOST_A_CYCLE);
  const first = await answer(reviewers[0], id, [0, 1]);
  await answer(reviewers[1], id, [1, 2, 0]);
  await reviewers[0].vote(first, { pick: "tie" });
  expect(standing(0, 1)).toMatchObject({ winner: null, judge: "human:r0", review: { action: "rule" } });
});

test("a note on the earlier of two orders that share a pair moves nothing", async () => {
  const { id, lead, reviewers, winner, written } = await reviewing(TWO_CYCLES);
  const [ann, bob] = reviewers;
  const [first, second] = [await ann.take(id), await bob.take(id)];
  expect([first, second].map(({ images }) => images.map(numberOf).filter((number) => number < 2).length)).toEqual([
    2, 2,
  ]);
  await ann.vote(first, voteFor(first, [0, 1, 2, 3]));
  await bob.vote(second, voteFor(second, [1, 0, 2, 3]));
  const { ranking } = await lead.ranking(id);
  await ann.vote(first, { ...voteFor(first, [0, 1, 2, 3]), note: "on second thoughts, just as I said" });
  expect(winner(0, 1)).toBe(1);
  expect((await lead.ranking(id)).ranking).toEqual(ranking);
  expect(written()).toContain("on second thoughts");
});

test("a vote that is sent again revives nothing, and a different one does", async () => {
  const { id, reviewers, pair, takeBack, overridden } = await reviewing([[0, 1, "split"]]);
  const [ann] = reviewers;
  const task = await answer(ann, id, [0, 1]);
  await takeBack(0, 1);
  await ann.vote(task, voteFor(task, [0, 1]));
  await ann.vote(task, { ...voteFor(task, [0, 1]), note: "only a note" });
  expect((await pair(0, 1)).result).toBe("abstained");
  expect(await overridden(ann)).toEqual(["withdrawal"]);
  await ann.vote(task, voteFor(task, [1, 0]));
  expect((await pair(0, 1)).result).toBe("lost");
});

test("a withdrawal that another program appended has the question asked again", async () => {
  const { id, folder, reviewers, pair } = await reviewing([[0, 1, "split"]]);
  const task = await answer(reviewers[0], id, [0, 1]);
  const review = { id: "elsewhere", action: "withdraw" };
  appendFileSync(folder.file("matches.jsonl"), formatLine(newMatchRow(folder.pairs[0], "1", null, { review })));
  expect((await answer(reviewers[0], id, [1, 0])).id).not.toBe(task.id);
  expect((await pair(0, 1)).result).toBe("lost");
});

test("taking back a lead's ruling lets the answer stand again, and can be sent twice", async () => {
  const { id, reviewers, pair, rule, takeBack, peoples, overridden } = await reviewing([[0, 1, "split"]]);
  const [ann] = reviewers;
  const task = await answer(ann, id, [0, 1]);
  await rule(0, 1, "tie");
  await rule(0, 1, "tie");
  expect(peoples()).toHaveLength(2);
  expect(await overridden(ann)).toEqual(["lead"]);
  expect((await ann.get(`/tasks/${task.id}/reveal`)).overridden.by).toBe("lead");
  expect((await ann.post(`/batches/${id}/tasks`)).progress.answered).toBe(1);

  const { ruling } = await pair(0, 1);
  await takeBack(0, 1, `?ruling=${ruling.id}`);
  await takeBack(0, 1, `?ruling=${ruling.id}`);
  expect(await pair(0, 1)).toMatchObject({ result: "won", ruling: { direct: false } });
  expect(await overridden(ann)).toEqual([undefined]);
});

test("a lead's ruling stands above others' later answers, and gives way to the lead's own", async () => {
  const { id, lead, reviewers, rule, winner, takeBack } = await reviewing([[0, 1, "split"]]);
  const task = await answer(reviewers[0], id, [0, 1]);
  await rule(0, 1, "tie");
  await reviewers[0].vote(task, { ...voteFor(task, [1, 0]), insist: true });
  expect(winner(0, 1)).toBeUndefined();
  await takeBack(0, 1);
  expect(winner(0, 1)).toBe(1);

  await takeBack(0, 1);
  const own = await answer(lead, id, [0, 1]);
  await rule(0, 1, "right");
  await lead.vote(own, { pick: "tie" });
  expect(winner(0, 1)).toBeUndefined();
  await lead.undo(own);
  expect(winner(0, 1)).toBe(1);
});

test("somebody who has the lead's name is not the lead", async () => {
  const { id, lead, db, reviewers, rule, winner } = await reviewing([[0, 1, "split"]]);
  await db.user.update({ where: { id: reviewers[0].id }, data: { name: lead.name } });
  const task = await reviewers[0].take(id);
  await rule(0, 1, "left");
  await reviewers[0].vote(task, voteFor(task, [1, 0]));
  expect(winner(0, 1)).toBe(0);
});

test("a vote after its lease overturns nothing that was decided meanwhile", async () => {
  const { id, reviewers, winner, expire, overridden } = await reviewing(TWO_CYCLES);
  const [ann, bob] = reviewers;
  const [first, second] = [await ann.take(id), await bob.take(id)];
  await expire(first);
  await bob.vote(second, voteFor(second, [1, 0, 2, 3]));
  await ann.vote(first, voteFor(first, [0, 1, 2, 3]));
  expect(winner(0, 1)).toBe(1);
  expect(await overridden(ann)).toEqual(["others"]);
});

test("a late vote from before a withdrawal does not take the place of a later answer", async () => {
  const { id, lead, folder, reviewers, winner } = await reviewing([[0, 1, "split"]]);
  const [slow, quick] = reviewers;
  const skipped = await slow.take(id);
  await slow.post(`/tasks/${skipped.id}/skip`);
  await answer(quick, id, [0]);
  await lead.call("DELETE", `/batches/${id}/pairs/${folder.images[0].sha256}/${folder.images[1].sha256}/ruling`);
  const again = await quick.take(id);
  expect(await slow.vote(skipped, voteFor(skipped, [0]))).toMatchObject({ overridden: { by: "withdrawal" } });
  await quick.vote(again, voteFor(again, [1]));
  expect(winner(0, 1)).toBe(1);
});

test("excluding and bringing back gives what stood before, and writes nothing in the lead's name", async () => {
  const { id, lead, reviewers, rule, winner, exclude, peoples, takeBack } = await reviewing(TWO_CYCLES.slice(0, 3));
  const [ann] = reviewers;
  await answer(ann, id, [0, 1, 2]);
  await rule(0, 1, "right");
  const { ranking } = await lead.ranking(id);

  expect((await exclude(ann)).votes).toBe(1);
  expect([winner(0, 1), winner(0, 2), winner(1, 2)]).toEqual([1, undefined, undefined]);
  expect((await exclude(ann, "DELETE")).votes).toBe(1);
  expect([winner(0, 1), winner(0, 2), winner(1, 2)]).toEqual([1, 0, 1]);
  expect((await lead.ranking(id)).ranking).toEqual(ranking);
  expect(peoples().filter(({ judge }) => judge === "human:lead")).toHaveLength(1);
  await takeBack(0, 1);
  expect(winner(0, 1)).toBe(0);
});

test("a vote that waited through a sign-off counts under the rule and the goal that were set meanwhile", async () => {
  const { id, lead, folder, reviewers, winner } = await reviewing([[0, 1, "split"]], "agreement");
  await answer(reviewers[0], id, [1, 0]);
  await lead.signOff(id, { result: "rejected" });
  await lead.call("PATCH", "/defaults", { rule: "one", goal: { kind: "everything" } });
  expect(winner(0, 1)).toBeUndefined();
  await lead.post(`/batches/${id}/reopen`);
  expect(winner(0, 1)).toBe(1);
  expect(folder.rows("review.jsonl").findLast(({ type }) => type === "goal").goal).toEqual({ kind: "everything" });
});

test("someone who was dealt a question twice has one answer to it, their last pick", async () => {
  const { id, reviewers, winner } = await reviewing([[0, 1, "split"]]);
  const [ann] = reviewers;
  const first = await ann.take(id);
  await ann.post(`/tasks/${first.id}/skip`);
  const { task: second } = await ann.post(`/batches/${id}/tasks`, { skipped: true });
  await ann.see(second);
  await ann.vote(first, voteFor(first, [0, 1]));
  await ann.vote(second, voteFor(second, [0, 1]));
  await ann.vote(first, voteFor(first, [1, 0]));
  expect(winner(0, 1)).toBe(1);
  expect((await ann.get(`/batches/${id}/answers`)).answers.map(({ task }) => task.id)).toEqual([first.id]);
  expect((await ann.post(`/batches/${id}/tasks`)).progress.answered).toBe(1);
});

test("a page that does not know of an answer cannot overwrite it", async () => {
  const { id, reviewers, standing } = await reviewing([[0, 1, "split"]]);
  const [ann] = reviewers;
  const task = await ann.take(id);
  await ann.vote(task, { pick: "left", note: "from the first tab", seq: 10, basedOn: task.seq });
  const refusal = await expectRefusal(
    ann.vote(task, { pick: "right", seq: 20, basedOn: task.seq }),
    409,
    "answered-elsewhere",
  );
  expect(refusal).toMatchObject({ vote: { pick: "left" }, seq: 10 });
  expect(standing(0, 1).review.note).toBe("from the first tab");
  expect((await ann.vote(task, { pick: "right", seq: 30, basedOn: 10 })).vote).toEqual({ pick: "right" });
});

test("remarks reach the folder from an accepted cycle, a waiting vote and a second voter", async () => {
  const { id, folder, reviewers, written } = await reviewing(TWO_CYCLES.slice(0, 3), "agreement");
  const remarks = { confidence: "high", criteria: ["brief fit"] };
  const first = await answer(reviewers[0], id, { accept: true, note: "a matter of taste", ...remarks });
  expect(written()).toContain("a matter of taste");
  await answer(reviewers[1], id, { accept: true, note: "so say I" });
  expect(written()).toContain("so say I");
  const accepted = () => folder.rows("review.jsonl").findLast(({ type }) => type === "cycle-accepted");
  expect(accepted()).toMatchObject(remarks);
  await reviewers[0].vote(first, { accept: true, confidence: "low" });
  expect(accepted().confidence).toBe("low");
});

test("a pick that is changed after the reveal is marked as no longer blind", async () => {
  const { id, reviewers, standing } = await reviewing([[0, 1, "split"]]);
  const [ann] = reviewers;
  const task = await answer(ann, id, { pick: "left" });
  await ann.get(`/tasks/${task.id}/reveal`);
  await ann.vote(task, { pick: "left", note: "as before" });
  expect(standing(0, 1).review.after_reveal).toBeUndefined();
  await ann.vote(task, { pick: "right" });
  expect(standing(0, 1).review.after_reveal).toBe(true);
});

test("a finding counts only while its author's votes do", async () => {
  const { id, lead, reviewers, exclude } = await reviewing([[0, 1, "split"]]);
  const [ann] = reviewers;
  const task = await ann.take(id);
  const finding = { severity: "blocker", evidence: "six fingers", repair: "redraw", verify: "count them" };
  await ann.post(`/tasks/${task.id}/findings`, { ...finding, position: 0 });
  const findings = async () => (await lead.get(`/batches/${id}/evidence`)).findings;
  const before = await findings();
  await exclude(ann);
  expect(await findings()).toEqual([]);
  await expectRefusal(ann.post(`/tasks/${task.id}/findings`, { ...finding, position: 1 }), 403, "excluded");
  await exclude(ann, "DELETE");
  expect(await findings()).toEqual(before);
});
