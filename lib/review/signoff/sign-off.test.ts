import { appendFileSync, closeSync, openSync, readFileSync, renameSync, writeFileSync, writeSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatLine, newMatchRow } from "../../contract/new-rows.ts";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { codesOf } from "../../testing/evidence.ts";
import { RING, SPLIT } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";

async function answered(games, options) {
  const folder = writeBatch(scratch(), games, options);
  const api = await startApi(folder.root);
  for (let task; (task = await api.take(api.id));) await api.vote(task, voteFor(task));
  return { folder, api };
}

test("sign-off makes the verdict final, and a batch takes no votes until it is reopened", async () => {
  const folder = writeBatch(scratch(), SPLIT);
  const api = await startApi(folder.root);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task));
  const rows = readFileSync(folder.file("matches.jsonl"), "utf8");
  expect(await api.signOff(api.id)).toMatchObject({ restated: 0, signoff: { chosen: ["0.bmp"], stale: false } });
  expect(readFileSync(folder.file("matches.jsonl"), "utf8")).toBe(rows);
  expect(folder.verdict()).toMatchObject({ status: "final", review: { signoff: { result: "accepted", by: "lead" } } });
  const download = await api.raw("GET", `/batches/${api.id}/export?format=verdict`);
  expect(await download.text()).toBe(readFileSync(folder.file("verdict.json"), "utf8"));

  await expectRefusal(api.undo(task), 409, "signed-off");
  await api.post(`/batches/${api.id}/reopen`);
  expect(folder.verdict()).toMatchObject({ status: "draft", review: { signoff: null } });
  await api.undo(task);
});

test("open pairs need acceptOpen, and stay abstained", async () => {
  const folder = writeBatch(scratch(), SPLIT);
  const api = await startApi(folder.root);
  const chosen = ["0.bmp"];
  expect(codesOf(await expectRefusal(api.signOff(api.id, { chosen }), 409, "signoff-refused"))).toEqual(["open"]);
  await api.signOff(api.id, { chosen, acceptOpen: true });
  expect(folder.verdict()).toMatchObject({ status: "final", abstained: [{ files: ["0.bmp", "1.bmp"] }] });
});

test("it is refused if validation fails, or the subject changed since the lead looked", async () => {
  const { folder, api } = await answered(SPLIT);
  const { subject } = await api.ranking(api.id);
  writeFileSync(folder.file("verdict.json"), JSON.stringify({ ...folder.verdict(), fixes: [{ channel: "magic" }] }));
  const refusal = await expectRefusal(api.post(`/batches/${api.id}/signoff`, { subject }), 409, "signoff-refused");
  expect(codesOf(refusal)).toEqual(["subject-changed", "invalid"]);
  expect(folder.verdict().status).toBe("draft");
});

test("a renamed image changes no subject, and its item follows it", async () => {
  const { folder, api } = await answered(SPLIT);
  const { subject } = await api.ranking(api.id);
  renameSync(path.join(folder.root, "0.bmp"), path.join(folder.root, "best é.bmp"));
  await api.post(`/batches/${api.id}/signoff`, { subject });
  expect(folder.verdict().items[0]).toMatchObject({ id: "A", file: "best é.bmp" });
  appendFileSync(path.join(folder.root, "best é.bmp"), "x");
  expect(await api.get(`/batches/${api.id}`)).toMatchObject({ state: "stale" });
});

test("a work folder with another name and no verdict gets a whole one", async () => {
  const { folder, api } = await answered(SPLIT, { work: "judging", verdict: null });
  await api.signOff(api.id);
  expect(folder.verdict()).toMatchObject({ artwright: "1", status: "final", items: folder.images });
});

test("a reversal is restated on top, and every other line stays byte for byte", async () => {
  const { folder, api } = await answered(RING);
  const lines = `${readFileSync(folder.file("matches.jsonl"), "utf8").replaceAll("\n", "\r\n")}\n{"broken": "restate"\n`;
  writeFileSync(folder.file("matches.jsonl"), `\uFEFF${lines}`);
  expect(await api.signOff(api.id)).toMatchObject({ restated: 1 });
  const [first, second, ...rest] = readFileSync(folder.file("matches.jsonl"), "utf8").split("\n");
  expect([first, second].map((line) => JSON.parse(line))).toMatchObject([
    { pair: folder.pairs[2].pair, order: "1", pick: "2", winner: "b", review: { action: "restate" } },
    { pair: folder.pairs[2].pair, order: "2", pick: "1", winner: "b", review: { action: "restate" } },
  ]);
  expect(rest.join("\n")).toBe(lines);
});

test("a look written to the replaced file is carried over, once", async () => {
  const { folder, api } = await answered(RING);
  const held = openSync(folder.file("matches.jsonl"), "a");
  await api.signOff(api.id);
  writeSync(held, formatLine(newMatchRow(folder.pairs[0], "1", "a", { judge: "late" })));
  closeSync(held);
  await Promise.all([api.ranking(api.id), startApi(folder.root)]);
  await api.ranking(api.id);
  expect(folder.rows("matches.jsonl").filter((row) => row.judge === "late")).toHaveLength(1);
});

test("restating is refused while a judge is appending", async () => {
  const { folder, api } = await answered(RING);
  const judge = setInterval(() => folder.look(0, "1", "1"), 10);
  await expectRefusal(api.signOff(api.id), 409, "judge-appending").finally(() => clearInterval(judge));
  expect(folder.verdict().status).toBe("draft");
});

test("after any votes, undos and changes of mind, the plain reading gives the signed-off ranking", async () => {
  const roundRobin = [0, 1, 2, 3, 4].flatMap((b) => Array.from({ length: b }, (_, a) => [a, b]));
  const hows = fc.array(fc.constantFrom("a", "b", "a", "b", "split", "tie"), { minLength: 10, maxLength: 10 });
  const step = fc.record({
    act: fc.constantFrom("vote", "vote", "vote", "revise", "undo", "sign"),
    which: fc.nat(),
    pick: fc.constantFrom("left", "right", "tie", "neither"),
    order: fc.option(fc.shuffledSubarray([0, 1, 2], { minLength: 3 })),
  });
  let restated = 0;
  await fc.assert(
    fc.asyncProperty(hows, fc.array(step, { minLength: 8, maxLength: 20 }), async (how, steps) => {
      const folder = writeBatch(
        scratch(),
        roundRobin.map((pair, game) => [...pair, how[game]]),
      );
      const api = await startApi(folder.root);
      const seen = [];
      for (const { act, which, pick, order } of [...steps, { act: "sign" }]) {
        if (act === "sign") {
          const { ranking } = await api.ranking(api.id);
          restated += (await api.signOff(api.id, { acceptOpen: true, confirmBothBad: true, chosen: [ranking[0].file] }))
            .restated;
          expect(ranking).toMatchObject(folder.plainRanking());
          expect(ranking).toMatchObject(folder.verdict().ranking);
          await api.post(`/batches/${api.id}/reopen`);
          continue;
        }
        const task = act === "vote" ? await api.take(api.id) : seen[which % seen.length];
        if (!task) continue;
        seen.push(task);
        if (act === "undo") await api.undo(task);
        else await api.vote(task, task.kind === "pair" ? { pick } : order ? { order } : { accept: true });
      }
      // The queue ends, however the answers go.
      for (let task, asked = 0; (task = await api.take(api.id)); asked++) {
        expect(asked).toBeLessThan(20);
        await api.vote(task, task.kind === "pair" ? { pick: "left" } : { order: [0, 1, 2] });
      }
    }),
    { seed: 5, numRuns: 15 },
  );
  expect(restated).toBeGreaterThan(10);
});
