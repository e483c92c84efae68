import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Journal } from "../../contract/journal/journal.ts";
import { openOrCreate } from "../../folder/batch/open-work-folder.ts";
import { saveRanking } from "../../folder/results/save-verdict.ts";
import { voteFor } from "../../testing/api-client.ts";
import { startApi } from "../../testing/api.ts";
import { filesUnder, numberOf, writeBatch } from "../../testing/batch.ts";
import { listTree, tiebreak } from "../../testing/cli.ts";
import { exported, postBody } from "../../testing/exchange.ts";
import { everyPair } from "../../testing/games.ts";
import { scratch } from "../../testing/scratch.ts";
import { unzipInto } from "../../testing/zip.ts";

const ROUND_ROBIN = [
  [0, 1, "split"],
  [0, 2, "a"],
  [0, 3, "a"],
  [1, 2, "a"],
  [1, 3, "a"],
  [2, 3, "tie"],
];
const SPARSE = [
  [0, 1, "a"],
  [1, 2, "a"],
  [2, 3, "a"],
  [0, 3, "split"],
];

/** A judged batch of which only the images and verdict.json came, with no items. */
async function verdictOnly(games) {
  const folder = writeBatch(scratch(), games, { verdict: { items: [] } });
  await saveRanking(await openOrCreate(folder.workDir));
  const held = ["pairs.jsonl", "matches.jsonl"].map((name) => [folder.file(name), readFileSync(folder.file(name))]);
  for (const [file] of held) rmSync(file);
  const overwrite = (verdict) => writeFileSync(folder.file("verdict.json"), JSON.stringify(verdict));
  return {
    ...folder,
    judged: folder.verdict(),
    overwrite,
    bringPairs: () => held.forEach((file) => writeFileSync(...file)),
  };
}

async function ruled(games, best) {
  const folder = await verdictOnly(games);
  const api = await startApi(folder.root);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task, best));
  return { folder, api, task, ranking: await api.ranking(api.id) };
}

const tallies = ({ ranking }) => ranking.map(({ file, wins, losses, ties }) => `${file} ${wins}-${losses}-${ties}`);

test("it is shown, validated and exported as the judge left it, and nothing is written", async () => {
  const folder = await verdictOnly(ROUND_ROBIN);
  const before = filesUnder(folder.root);
  const api = await startApi(folder.root);
  const { ranking, abstained } = folder.judged;
  expect(await api.get(`/batches/${api.id}`)).toMatchObject({ open: 2, images: 4, status: "final" });
  expect(await api.ranking(api.id)).toMatchObject({ ranking, abstained, games: 6, problems: [], warnings: [] });
  expect(JSON.parse((await exported(api, "verdict")).text)).toMatchObject({ ranking, abstained, items: folder.images });
  expect((await exported(api, "preferences")).rows).toEqual([]);

  expect(filesUnder(folder.root)).toEqual(before);
});

test("a round robin is ranked again exactly, only what decides the winner is needed, and undo gives it back", async () => {
  const { folder, api, task, ranking } = await ruled(ROUND_ROBIN, [1, 0]);
  expect(task.images.map(numberOf).sort()).toEqual([0, 1]);
  const whole = writeBatch(scratch(), [[0, 1, "b"], ...ROUND_ROBIN.slice(1)]).plainRanking();
  expect(ranking.ranking).toMatchObject(whole);
  expect(whole).toMatchObject(folder.verdict().ranking);
  expect(listTree(folder.workDir)).toEqual([".tiebreak-id", "review.jsonl", "verdict.json"]);
  expect(await api.post(`/batches/${api.id}/tasks`)).toMatchObject({ settled: true });
  expect((await tiebreak(folder.root, "status", ".")).json).toMatchObject({ settled: true });

  await api.undo(task);
  await api.ranking(api.id);
  expect(folder.verdict()).toMatchObject({ ranking: folder.judged.ranking, abstained: folder.judged.abstained });
});

test("a summary too long for one line is kept in parts, and counts only when all are there", async () => {
  const folder = await verdictOnly(everyPair(70).map((pair) => [...pair, "split"]));
  const reason = "a long reason ".repeat(32);
  folder.overwrite({ ...folder.judged, abstained: folder.judged.abstained.map((row) => ({ ...row, reason })) });
  writeFileSync(path.join(folder.root, "votes.csv"), "left,right,winner\n0.bmp,1.bmp,right");
  expect((await tiebreak(folder.root, "import", "votes.csv", "--into", ".", "--votes")).json.added.rulings).toBe(1);

  const { journal } = await openOrCreate(folder.workDir);
  expect(journal.summary.abstained).toHaveLength((70 * 69) / 2);
  const cutShort = new Journal();
  for (const entry of journal.entries.filter(({ part }) => part?.[0] !== 1)) cutShort.add(entry);
  expect(cutShort.summary).toBeNull();
});

test("begin refuses it, and writes nothing", async () => {
  const folder = await verdictOnly(SPARSE);
  const before = filesUnder(folder.root);
  expect((await tiebreak(folder.root, "begin", ".", "--brief", "another")).json.error).toContain("a judge has already");
  expect(filesUnder(folder.root)).toEqual(before);
});

test("otherwise the judge's order stays, unestablished between the two rows, and the ranking says why", async () => {
  const { folder, ranking } = await ruled(SPARSE, [3, 0]);
  const figures = (rows) => rows.map(({ file, rank, strength }) => ({ file, rank, strength }));
  expect(folder.judged.ranking.map(({ file }) => file)).toEqual(["0.bmp", "1.bmp", "2.bmp", "3.bmp"]);
  expect(figures(folder.verdict().ranking)).toEqual(figures(folder.judged.ranking));
  expect(ranking.ranking.map((row) => row.close_to_next)).toEqual([true, true, true, null]);
  expect(tallies(ranking)).toEqual(["0.bmp 1-1-0", "1.bmp 1-1-0", "2.bmp 1-1-0", "3.bmp 1-1-0"]);
  expect(ranking).toMatchObject({ abstained: [], caveat: expect.stringContaining("Not every image met every other") });
  expect(folder.verdict().review.caveat).toBe(ranking.caveat);
});

test.each([
  ["is left alone", () => undefined],
  ["is put back as the judge wrote it", (folder) => folder.overwrite(folder.judged)],
  ["loses our key", (folder) => folder.overwrite({ ...folder.verdict(), review: undefined })],
  [
    "gets the judge's ranking back, under our key",
    (folder) => folder.overwrite({ ...folder.verdict(), ...folder.judged }),
  ],
  ["is begun anew", (folder) => folder.overwrite({ ...folder.judged, ranking: [], abstained: [] })],
  ["is joined by the judge's pairs", (folder) => folder.bringPairs()],
])("with the database lost, a ruling counts once when verdict.json %s", async (_, change) => {
  const { folder, api, ranking } = await ruled(ROUND_ROBIN, [1, 0]);
  await api.runtime.close();
  change(folder);
  const again = await startApi(folder.root);
  expect(tallies(await again.ranking(again.id))).toEqual(tallies(ranking));
  const task = await again.take(again.id);
  await again.vote(task, voteFor(task, [3, 2]));
  expect((await again.ranking(again.id)).warnings).toEqual([]);
  expect(tallies(folder.verdict())).toEqual(["1.bmp 3-0-0", "0.bmp 2-1-0", "3.bmp 1-2-0", "2.bmp 0-3-0"]);
});

test("a judge's new ranking is taken up, with the rulings on the pairs that it still leaves open", async () => {
  const { folder, api } = await ruled(ROUND_ROBIN, [1, 0]);
  folder.overwrite((await verdictOnly([...ROUND_ROBIN.slice(0, 5), [2, 3, "b"]])).judged);
  const expected = ["1.bmp 3-0-0", "0.bmp 2-1-0", "3.bmp 1-2-0", "2.bmp 0-3-0"];
  const copy = scratch();
  await unzipInto(copy, (await exported(api, "bundle")).bytes);
  expect(tallies(await api.ranking(api.id))).toEqual(expected);
  const unpacked = await startApi(copy);
  expect(await unpacked.ranking(unpacked.id)).toMatchObject({
    warnings: [],
    subject: (await api.ranking(api.id)).subject,
  });

  folder.overwrite((await verdictOnly([[0, 1, "a"], ...ROUND_ROBIN.slice(1, 5), [2, 3, "a"]])).judged);
  const { warnings, ranking } = await api.ranking(api.id);
  expect({ warnings, first: ranking[0].file }).toEqual({
    warnings: [expect.stringContaining("kept but not counted")],
    first: "0.bmp",
  });
});

test("it is signed off, its bundle verifies, and a changed total is noticed", async () => {
  const { folder, api } = await ruled(ROUND_ROBIN, [1, 0]);
  renameSync(path.join(folder.root, "1.bmp"), path.join(folder.root, "best.bmp"));
  expect((await api.signOff(api.id)).signoff.chosen).toEqual(["best.bmp"]);
  expect(listTree(folder.workDir).filter((name) => name.endsWith(".jsonl"))).toEqual(["review.jsonl"]);
  const copy = scratch();
  await unzipInto(copy, (await exported(api, "bundle")).bytes);
  expect(await tiebreak(copy, "verify", ".")).toMatchObject({ code: 0 });

  const verdict = folder.verdict();
  verdict.ranking[3].wins++;
  folder.overwrite(verdict);
  expect(await tiebreak(folder.root, "verify", ".")).toMatchObject({ code: 1 });
});

test("an import may settle abstained pairs, but never leaves a partial pairs.jsonl", async () => {
  const folder = await verdictOnly(ROUND_ROBIN);
  const api = await startApi(folder.root);
  const send = (query, row) => postBody(api, `/batches/${api.id}/import${query}`, `left,right,winner\n${row}`);
  const before = filesUnder(folder.root);
  expect(await send("?votes=true", "0.bmp,2.bmp,right")).toMatchObject({
    status: 409,
    error: { code: "verdict-only" },
  });
  expect(await send("", "0.bmp,1.bmp,right")).toMatchObject({ status: 409, error: { code: "verdict-only" } });
  expect(filesUnder(folder.root)).toEqual(before);
  expect(await send("?votes=true", "0.bmp,1.bmp,right")).toMatchObject({ added: { pairs: 0, rulings: 1 } });
  expect(tallies(await api.ranking(api.id))[0]).toBe("1.bmp 3-0-0");
});

test("a vote on a pair that the judge has meanwhile decided holds up no other", async () => {
  const folder = await verdictOnly(ROUND_ROBIN);
  const api = await startApi(folder.root);
  const late = await api.take(api.id);
  folder.overwrite((await verdictOnly([[0, 1, "a"], ...ROUND_ROBIN.slice(1)])).judged);
  await api.vote(late, voteFor(late, [1, 0]));
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task, [3, 2]));
  expect(tallies(await api.ranking(api.id))).toEqual(["0.bmp 3-0-0", "1.bmp 2-1-0", "3.bmp 1-2-0", "2.bmp 0-3-0"]);
  expect(listTree(folder.workDir)).toEqual([".tiebreak-id", "review.jsonl", "verdict.json"]);
});

test("a retired image leaves the ranking, and comes back as it was", async () => {
  const { folder, api, ranking } = await ruled(ROUND_ROBIN, [1, 0]);
  const record = async (type) => {
    const batch = await api.runtime.batches.open(api.id);
    await batch.write((writer) => writer.appendJournal([{ type, by: "lead", ...folder.images[2] }]));
    expect((await api.ranking(api.id)).warnings).toEqual([]);
    return tallies(folder.verdict());
  };
  expect(await record("image-retired")).toEqual(tallies(ranking).filter((row) => !row.startsWith("2.bmp")));
  expect(await record("image-joined")).toEqual(tallies(ranking));
});

test("a missing image keeps its row, and a ranking that cannot be read whole is left alone", async () => {
  const folder = await verdictOnly(ROUND_ROBIN);
  rmSync(path.join(folder.root, "3.bmp"));
  const api = await startApi(folder.root);
  const { ranking, warnings } = await api.ranking(api.id);
  expect(ranking).toMatchObject(folder.judged.ranking);
  expect(warnings).toEqual([expect.stringContaining("3.bmp is missing")]);

  const broken = [...folder.judged.ranking, { rank: 5 }];
  folder.overwrite({ ...folder.judged, ranking: broken });
  expect((await api.ranking(api.id)).warnings).toEqual([expect.stringContaining("ranking row 5 names no image")]);
  expect(JSON.parse((await exported(api, "verdict")).text).ranking).toEqual(broken);
});
