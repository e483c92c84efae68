import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { exportBatch } from "../exchange/export/export-batch.ts";
import { exportStudy } from "../exchange/export/export-study.ts";
import { Batch } from "../folder/batch/batch.ts";
import { readStudy } from "../standing/study-tally.ts";
import { startApi } from "../testing/api.ts";
import { writeBatch } from "../testing/batch.ts";
import { writeFiles } from "../testing/cli.ts";
import { CLEAR } from "../testing/fixtures.ts";
import { scratch } from "../testing/scratch.ts";
import { answerStudy, writeStudy } from "../testing/study.ts";
import { leaderboard } from "./leaderboard.ts";
import { tallyBatch } from "./tally-batch.ts";

test("the library counts a batch as the command does, and a ruling moves neither figure", async () => {
  const root = scratch();
  const [folder] = writeStudy(root, 1, { howOf: (_prompt, x, y) => (x === 0 ? (y === 1 ? "split" : "half") : "a") });
  const api = await startApi(root);
  await api.vote(await api.take(api.id), { pick: "left" });
  expect(leaderboard((await readStudy(root)).batches).rows).toMatchObject([
    { source: "bee", judge: { share: 0.75 }, people: null },
    { source: "ant", judge: { share: 0.5, comparisons: 1 } },
    { source: "cat", judge: { share: 0 } },
  ]);

  await api.call("PUT", "/studies/goal", { budget: 2 });
  await answerStudy(api, "");
  const [pairs, matches, journal] = ["pairs", "matches", "review"].map((name) => folder.rows(`${name}.jsonl`));
  const tallied = tallyBatch({ name: "p0", verdict: folder.verdict(), pairs, matches, journal });
  expect(tallied.answers).toHaveLength(2);
  expect([tallied]).toEqual((await readStudy(root)).batches);
});

test("a study leaves out what is archived, and names what it cannot read", async () => {
  const root = scratch();
  writeStudy(root, 3);
  writeFiles(root, { "p0/artwright/.tiebreak-archived": "", "p1/artwright/verdict.json": "{" });
  expect(await readStudy(root)).toMatchObject({
    batches: [{ name: "p2" }],
    leftOut: [{ name: "p1", error: expect.stringContaining("not JSON") }],
  });
  await expect(readStudy(path.join(root, "absent"))).rejects.toThrow("there is no batch under");
});

test("a report has the leaderboard, with names as text, unless a batch's images name no model", async () => {
  const folders = writeStudy(scratch(), 12, { models: ["<b>ant</b>", "bee"] });
  const batches = folders.map(({ workDir }, name) => ({ name: `${name}`, open: () => Batch.open(workDir) }));
  const page = await text(exportStudy({ name: "study", batches }, "report", {}).content);
  expect(page).toContain("&lt;b&gt;ant&lt;/b&gt; is best, going by the judge alone.");
  expect(page).not.toContain("<b>ant");

  const reportOf = async ({ workDir }) => (await exportBatch(await Batch.open(workDir), "report")).content;
  expect(await reportOf(folders[0])).toContain("Level with bee");
  expect(await reportOf(writeBatch(scratch(), CLEAR))).not.toContain("Leaderboard");
});
