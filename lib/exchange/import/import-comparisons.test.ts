import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { listTree, readJsonLines, tiebreak } from "../../testing/cli.ts";
import { imageFolder, importInto, postBody } from "../../testing/exchange.ts";
import { hasShared, scratch, shared } from "../../testing/scratch.ts";

const table = (...rows) => ["left,right,winner", ...rows].join("\n");
const abc = () => imageFolder(["ant.bmp", "bee.bmp", "cat.bmp"]);
const outcomes = ({ ledger }) => [...ledger.pairs.values()].map((pair) => pair[pair.outcome]?.file ?? pair.outcome);

test("a row is one look in its order, and only the work folder is written", async () => {
  const root = abc();
  const result = await importInto(
    root,
    table("ant,bee,left", "bee,ant,right", "ant,cat,left", "cat,ant,left", "bee,cat,tie"),
  );
  expect(outcomes(result.batch)).toEqual(["ant.bmp", "abstained", "waiting"]);
  expect(result).toMatchObject({ rows: 5, added: { pairs: 3, looks: 5, rulings: 0 }, abstained: 1, waiting: 1 });
  expect(readJsonLines(root, "artwright/matches.jsonl")[1]).toMatchObject({ order: "2", pick: "2", winner: "a" });
  expect(listTree(root).filter((name) => !name.startsWith("artwright"))).toEqual(["ant.bmp", "bee.bmp", "cat.bmp"]);
});

test.each([false, true])("importing twice adds nothing, even sorted anew (votes: %s)", async (votes) => {
  const root = abc();
  const rows = ["ant,bee,left", "ant,bee,left", "bee,ant,left", "ant,cat,left", "cat,ant,left"];
  await importInto(root, table(...rows), { votes });
  const before = filesUnder(root);
  const again = await importInto(root, table(...rows.toReversed()).replaceAll(",", ";"), { votes });
  expect(again.added).toEqual({ pairs: 0, looks: 0, rulings: 0 });
  expect(filesUnder(root)).toEqual(before);
  const grown = await importInto(root, table(...rows, "ant,cat,left"), { votes });
  expect(grown.added).toEqual({ pairs: 0, looks: votes ? 0 : 1, rulings: votes ? 1 : 0 });
});

test("votes: a majority rules, a pair without one is dealt, and a reviewer's answer outlasts another import", async () => {
  const root = abc();
  const votes = table(
    "ant,bee,right",
    "bee,ant,left",
    "ant,bee,left",
    "ant,cat,left",
    "ant,cat,tie",
    "bee,cat,both_bad",
  );
  const { batch } = await importInto(root, votes, { votes: true });
  expect(outcomes(batch)).toEqual(["bee.bmp", "abstained", "tie"]);
  expect([...batch.ledger.pairs.values()][0].ruling.review.imported).toEqual({ a: 1, b: 2, tie: 0 });

  const api = await startApi(root);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task, [2, 0]));
  expect(await postBody(api, `/batches/${api.id}/import?votes=true`, votes)).toMatchObject({ added: { rulings: 0 } });
  await batch.refresh();
  expect(outcomes(batch)).toEqual(["bee.bmp", "cat.bmp", "tie"]);
});

test("a pair under an id of another tool's making is ruled, and not added again", async () => {
  const folder = writeBatch(scratch(), [
    [0, 1, "split"],
    [1, 2, "split"],
  ]);
  for (const file of ["pairs.jsonl", "matches.jsonl"].map(folder.file)) {
    writeFileSync(file, readFileSync(file, "utf8").replace(/"pair": "/g, '"pair": "their-'));
  }
  const api = await startApi(folder.root);
  await postBody(api, `/batches/${api.id}/import?votes=true`, table("0.bmp,1.bmp,right"));
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task, [2, 1]));
  const { ranking, games, abstained } = await api.ranking(api.id);
  expect([ranking.map(({ file }) => file), games, abstained]).toEqual([["2.bmp", "1.bmp", "0.bmp"], 2, []]);
  expect((await tiebreak(folder.root, "compare", "prepare", "0.bmp", "1.bmp")).json.pair).toMatch(/^their-/);
  expect(folder.rows("pairs.jsonl")).toHaveLength(2);
});

test("a misspelt option is refused, and does not turn votes into looks", async () => {
  const api = await startApi(writeBatch(scratch(), [[0, 1, "split"]]).root);
  const answer = await postBody(api, `/batches/${api.id}/import?vote=true`, table("0.bmp,1.bmp,right"));
  expect(answer).toMatchObject({ status: 400, error: { message: expect.stringContaining("vote") } });
});

test("votes that lose their majority take the imported ruling back", async () => {
  const root = abc();
  await importInto(root, table("ant,bee,left"), { votes: true });
  const result = await importInto(root, table("ant,bee,left", "ant,bee,right"), { votes: true });
  expect(outcomes(result.batch)).toEqual(["abstained"]);
  expect(result.warnings).toEqual(["1 earlier ruling replaced"]);
});

test("every spelling of a tie in LMArena's files", async () => {
  const ties = ["tie", "tie (bothbad)", "both_bad", "tie (inconsistent)", "Tie"];
  const rows = [...ties, "model_a", "model_b"].map((winner, rival) =>
    JSON.stringify({ model_a: "ant", model_b: `bee${rival}`, winner }),
  );
  const root = imageFolder(["ant.bmp", ...rows.map((_, rival) => `bee${rival}.bmp`)]);
  const { batch } = await importInto(root, rows.join("\n"));
  expect([...batch.ledger.pairs.values()].map(({ looks }) => looks[0].winner)).toEqual([
    ...ties.map(() => null),
    "a",
    "b",
  ]);
});

test.each([
  "renders/océan 1.bmp",
  "oce\u0301an 1",
  "OCÉAN 1.BMP",
  "C:\\job\\renders\\océan 1.bmp",
  "https://example.com/renders/oc%C3%A9an%201.bmp?token=1",
  "/data/local-files/?d=renders/oc%C3%A9an%201.bmp",
  "/data/upload/3/0a1b2c3d-océan_1.bmp",
])("finds the image that %s names", async (name) => {
  const root = imageFolder(["renders/océan 1.bmp", "007.bmp"]);
  const { batch } = await importInto(root, table(`${name},7.0,left`), { votes: true });
  expect(outcomes(batch)).toEqual(["renders/océan 1.bmp"]);
});

test("a winner that is both a side and a name is settled by its column, by a flag, or not at all", async () => {
  const winnerOf = async (rows, options) => {
    const root = imageFolder(["1.bmp", "2.bmp", "3.bmp"]);
    return outcomes((await importInto(root, table(...rows), { votes: true, ...options })).batch)[0];
  };
  expect(await winnerOf(["2,1,1", "1,3,3", "2,3,-1", "2,3,−1"])).toBe("1.bmp");
  expect(await winnerOf(["2,1,1", "2,3,1"])).toBe("2.bmp");
  await expect(winnerOf(["2,1,1"])).rejects.toThrow('line 2: the winner "1" is both a side and an image');
  expect(await winnerOf(["2,1,1"], { winnerIs: "side" })).toBe("2.bmp");
  expect(await winnerOf(["2,1,1"], { winnerIs: "name" })).toBe("1.bmp");
});

test.each([
  ["ant,dog,left", 'line 3: the folder has no image "dog"'],
  ["ant,twin,left", '"twin" could be "x/twin.bmp" or "y/twin.bmp"'],
  ["ant,z/twin.bmp,left", 'the folder has no image "z/twin.bmp"'],
  ["ant,,left", "line 3: an image's name is missing"],
  ["ant,bee,x/twin", "is not left, right, tie or one of the row's two images"],
  ["ant,bee,-1", 'the winner "-1" is not'],
  ["ant,bee,(1)", 'the winner "(1)" is not'],
  ["ant,bee,0", 'the winner "0" is not'],
])("the row %s refuses the file, and nothing is written", async (row, cause) => {
  const root = imageFolder(["ant.bmp", "bee.bmp", "x/twin.bmp", "y/twin.bmp"]);
  const before = listTree(root);
  await expect(importInto(root, table("ant,bee,left", row))).rejects.toThrow(cause);
  expect(listTree(root)).toEqual(before);
});

test("rows that say nothing are reported by line", async () => {
  const result = await importInto(
    abc(),
    table("ant,bee,left", "bee,ant,right", "ant,cat,", "ant,ant,left", "Total: 4"),
  );
  expect(result).toMatchObject({ rows: 5, skipped: 3 });
  expect(result.warnings).toEqual([
    "1 row skipped (a note, not a comparison): line 6",
    "1 row skipped (no answer): line 4",
    "1 row skipped (the same image on both sides): line 5",
  ]);
});

test("a signed-off batch takes no import", async () => {
  const { root } = writeBatch(scratch(), [[0, 1, "a"]]);
  const api = await startApi(root);
  await api.signOff(api.id);
  const before = filesUnder(root);
  const answer = await postBody(api, `/batches/${api.id}/import?votes=true`, table("0.bmp,1.bmp,right"));
  expect(answer).toMatchObject({ status: 409, error: { code: "signed-off" } });
  expect(filesUnder(root)).toEqual(before);
});

test.skipIf(!hasShared)("all of Calista's votes, onto 100 generated images (needs ../shared)", async () => {
  const text = readFileSync(path.join(shared, "data/judgements/calista-votes.csv"), "utf8");
  const root = imageFolder(Array.from({ length: 100 }, (_, number) => `${number}.bmp`));
  const { batch, ...result } = await importInto(root, text, { votes: true });

  const margins = new Map();
  for (const [, , , left, right, chosen] of text
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","))) {
    const key = [left, right].sort().join();
    if (chosen !== "-1") margins.set(key, (margins.get(key) ?? 0) + (key.startsWith(`${chosen},`) ? 1 : -1));
  }
  const expected = [...margins].map(([key, margin]) =>
    margin ? `${key.split(",")[margin > 0 ? 0 : 1]}.bmp` : "abstained",
  );
  expect(outcomes(batch)).toEqual(expected);
  expect(result).toMatchObject({ rows: 8267, skipped: 219, waiting: 0 });
  expect(batch.verdict.ranking).toHaveLength(100);
  expect((await importInto(root, text, { votes: true })).added).toEqual({ pairs: 0, looks: 0, rulings: 0 });
});
