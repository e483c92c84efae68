import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { scratch } from "../../testing/scratch.ts";
import { writeRulings } from "../rulings/write-rulings.ts";

async function lead(games, options) {
  const folder = writeBatch(scratch(), games, options);
  const api = await startApi(folder.root);
  const route = (left, right) =>
    `/batches/${api.id}/pairs/${folder.images[left].sha256}/${folder.images[right].sha256}`;
  return {
    folder,
    api,
    look: () => Promise.all(folder.images.map(({ sha256 }) => api.raw("GET", `/batches/${api.id}/images/${sha256}`))),
    pair: (left, right) => api.get(route(left, right)),
    rule: (left, right, body) => api.call("PUT", `${route(left, right)}/ruling`, body),
    withdraw: (left, right) => api.call("DELETE", `${route(left, right)}/ruling`),
    async deriveAgain() {
      const { db, batches } = api.runtime;
      const tasks = await db.task.findMany();
      await db.dirtyQuestion.createMany({ data: tasks.map(({ batchId, question }) => ({ batchId, question })) });
      await writeRulings(api.runtime, await batches.open(api.id));
    },
  };
}

test("a lead reverses the judge and takes it back, and the history keeps every row", async () => {
  const { api, folder, look, pair, rule, withdraw } = await lead([[0, 1, "a"]]);
  await look();
  await rule(1, 0, { pick: "left", note: "sharper" });
  expect(folder.rows("matches.jsonl").at(-1)).toMatchObject({
    order: "2",
    pick: "1",
    winner_sha256: folder.images[1].sha256,
    judge: "human:lead",
    review: { action: "rule", lead: true, note: "sharper" },
  });
  expect(await pair(0, 1)).toMatchObject({ result: "lost", by: "reversed", judged: "won" });
  expect((await api.ranking(api.id)).ranking).toMatchObject([
    { file: "1.bmp", judge_rank: 2 },
    { file: "0.bmp", judge_rank: 1 },
  ]);

  await withdraw(0, 1);
  await withdraw(0, 1);
  expect(await pair(0, 1)).toMatchObject({
    result: "won",
    by: "judge",
    history: [
      { action: "look", first: "left", winner: "left" },
      { action: "look", first: "right", winner: "left" },
      { action: "rule", first: "right", winner: "right", source: "lead", note: "sharper", stands: false },
      { action: "withdraw", by: "lead" },
    ],
  });
});

test("a pair that never met gets one row in pairs.jsonl, also with an image that is in no pair", async () => {
  const { folder, look, pair, rule } = await lead([[0, 1, "a"]], { size: 3 });
  expect(await pair(2, 0)).toMatchObject({ pair: null, result: "unmet", history: [], left: { rank: null } });
  await look();
  await Promise.all([rule(2, 0, { pick: "left" }), rule(0, 2, { pick: "right" })]);
  expect(folder.rows("pairs.jsonl")).toHaveLength(2);
  expect(await pair(2, 0)).toMatchObject({ result: "won", by: "ruled", left: { rank: 1, file: "2.bmp" } });
});

test("a ruling on unseen, changed, unknown or signed-off images is refused, and writes nothing", async () => {
  const { api, folder, look, rule, withdraw } = await lead([
    [0, 1, "a"],
    [1, 2, "a"],
  ]);
  const before = filesUnder(folder.workDir);
  await expectRefusal(rule(0, 2, { pick: "left" }), 409, "not-shown");
  await look();
  await expectRefusal(rule(0, 0, { pick: "left" }), 400, "identical");
  await expectRefusal(rule(0, 1, { pick: "both" }), 400, "invalid");
  await expectRefusal(api.get(`/batches/${api.id}/pairs/${folder.images[0].sha256}/abc`), 404, "unknown-image");
  expect(filesUnder(folder.workDir)).toEqual(before);

  await api.signOff(api.id, { acceptOpen: true });
  await expectRefusal(rule(0, 1, { pick: "right" }), 409, "signed-off");
  await expectRefusal(withdraw(0, 1), 409, "signed-off");
  await api.post(`/batches/${api.id}/reopen`);
  writeFileSync(path.join(folder.root, "1.bmp"), "changed");
  await expectRefusal(rule(0, 1, { pick: "right" }), 409, "image-changed");
  rmSync(path.join(folder.root, "2.bmp"));
  await expectRefusal(rule(0, 2, { pick: "right" }), 409, "image-changed");
  expect(folder.rows("matches.jsonl")).toHaveLength(4);
});

test("deriving older votes again overturns neither a ruling nor a withdrawal", async () => {
  const { api, pair, rule, withdraw, deriveAgain } = await lead([[0, 1, "split"]]);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task));
  await rule(0, 1, { pick: "right" });
  await deriveAgain();
  expect((await pair(0, 1)).result).toBe("lost");

  await withdraw(0, 1);
  expect((await pair(0, 1)).result).toBe("won");
  await withdraw(0, 1);
  const again = await api.take(api.id);
  expect(again.id).not.toBe(task.id);
  await api.vote(again, voteFor(again));
  await withdraw(0, 1);
  await deriveAgain();
  expect((await pair(0, 1)).result).toBe("abstained");
});

test("taking back one pair of an ordered cycle holds, and leaves the other two ruled", async () => {
  const { api, pair, withdraw, deriveAgain } = await lead([
    [0, 1, "a"],
    [1, 2, "a"],
    [2, 0, "a"],
  ]);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task));
  await withdraw(0, 2);
  expect([(await pair(0, 1)).by, (await pair(1, 2)).by]).toEqual(["ruled", "ruled"]);
  await deriveAgain();
  expect(await pair(0, 2)).toMatchObject({ result: "lost", by: "judge" });
});

test("with no judge, no image has moved from the judge's ranking", async () => {
  const { api, look, rule } = await lead([[0, 1, "unjudged"]]);
  await look();
  for (const pick of ["left", "right"]) {
    await rule(0, 1, { pick });
    expect((await api.ranking(api.id)).ranking.map((row) => row.judge_rank)).toEqual([1, 2]);
  }
});
