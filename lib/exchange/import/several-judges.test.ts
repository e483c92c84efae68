import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { readJsonLines } from "../../testing/cli.ts";
import { exported, imageFolder, importInto, postBody } from "../../testing/exchange.ts";
import { scratch } from "../../testing/scratch.ts";

const table = (...rows) => ["left,right,winner,judge", ...rows].join("\n");
const outcomes = ({ ledger }) => [...ledger.pairs.values()].map((pair) => pair[pair.outcome]?.file ?? pair.outcome);
const prefers = (winner, loser, judge = "other") => [
  `${winner},${loser},left,${judge}`,
  `${loser},${winner},right,${judge}`,
];
const times = (count, row) => Array(count).fill(row);
const judged = (...hows) =>
  writeBatch(
    scratch(),
    hows.map((how, game) => [0, game + 1, how]),
  );

test("a second judge that follows the position settles nothing, and its looks are kept", async () => {
  const folder = judged("split", "half", "a", "tie");
  const before = readFileSync(folder.file("matches.jsonl"), "utf8");
  const file = table(...[1, 2, 3, 4].flatMap((n) => [`0.bmp,${n}.bmp,left,other`, `${n}.bmp,0.bmp,left,other`]));
  const result = await importInto(folder.root, file);
  expect(outcomes(result.batch)).toEqual(["abstained", "waiting", "0.bmp", "abstained"]);
  expect(result).toMatchObject({ changedRanking: 0, keptAside: 8, keptAsideBecause: { decided: 2, noWinner: 6 } });
  expect(result.warnings).toContain("2 looks kept aside, because the pair is already decided");
  expect(readFileSync(folder.file("matches.jsonl"), "utf8")).toBe(before);
  expect(folder.rows("other-looks.jsonl")).toHaveLength(8);

  const files = filesUnder(folder.root);
  expect(await importInto(folder.root, file)).toMatchObject({ added: { looks: 0 }, keptAside: 0 });
  expect(filesUnder(folder.root)).toEqual(files);
});

test("a consistent second judge settles only open pairs that then read as its winner", async () => {
  const folder = judged("split", "half", "a", "tie", "unjudged", "split");
  await importInto(folder.root, "left,right,winner\n0.bmp,6.bmp,left", { votes: true });
  const result = await importInto(
    folder.root,
    table(...[1, 2, 3, 4, 5, 6].flatMap((n) => prefers(`${n}.bmp`, "0.bmp"))),
  );
  expect(outcomes(result.batch)).toEqual(["1.bmp", "2.bmp", "0.bmp", "abstained", "5.bmp", "0.bmp"]);
  expect(result).toMatchObject({
    added: { looks: 12 },
    changedRanking: 6,
    keptAside: 6,
    keptAsideBecause: { decided: 4, cannotSettle: 2 },
  });
});

test("a second judge's two orders may come in two files", async () => {
  const { root } = judged("split");
  const [first, second] = prefers("1.bmp", "0.bmp");
  expect(await importInto(root, table(first))).toMatchObject({ keptAsideBecause: { oneOrder: 1 }, abstained: 1 });
  const result = await importInto(root, table(second));
  expect([outcomes(result.batch), result.changedRanking]).toEqual([["1.bmp"], 2]);
  expect((await importInto(root, table(first, second))).added.looks).toBe(0);
});

test("a look that names no judge is the verdict's model's, which may add its own third look", async () => {
  const folder = writeBatch(scratch(), [[0, 1, "split"]], { verdict: { judge: { model: "eye" } } });
  const matches = folder.file("matches.jsonl");
  writeFileSync(matches, readFileSync(matches, "utf8").replaceAll('"scripted"', "null"));
  const result = await importInto(folder.root, table("0.bmp,1.bmp,left,eye", "0.bmp,1.bmp,right,eye"));
  expect([outcomes(result.batch), result.added.looks]).toEqual([["1.bmp"], 1]);
  expect(existsSync(folder.file("other-looks.jsonl"))).toBe(false);
});

const TEN = ["fox,owl,left,j", "owl,fox,right,j", ...times(4, "fox,owl,right,j"), ...times(4, "owl,fox,left,j")];

test.each([
  ["ten looks", TEN, "owl.bmp"],
  [
    "repeated looks that follow the position",
    [...times(3, "fox,owl,left,j"), ...times(2, "owl,fox,left,j")],
    "abstained",
  ],
  ["an even order", ["fox,owl,left,j", "fox,owl,right,j", ...times(2, "owl,fox,left,j")], "abstained"],
  ["two judges who differ", [...prefers("fox", "owl", "y"), ...prefers("owl", "fox", "x")], "owl.bmp"],
  [
    "a second judge after three looks that settle nothing",
    ["fox,owl,tie,x", "fox,owl,left,x", "owl,fox,left,x", ...prefers("owl", "fox", "z")],
    "owl.bmp",
  ],
  ["two judges with an order each", ["fox,owl,left,y", "owl,fox,right,x"], "waiting"],
])("%s give one result in every order of the rows", async (_, rows, expected) => {
  for (const sorted of [rows, rows.toReversed(), [...rows.slice(1), rows[0]]]) {
    const root = imageFolder(["fox.bmp", "owl.bmp"]);
    expect(outcomes((await importInto(root, table(...sorted))).batch)).toEqual([expected]);
    const files = filesUnder(root);
    await importInto(root, table(...rows));
    expect(filesUnder(root)).toEqual(files);
  }
});

test("many looks become one row for each order, which importing again puts back if they are lost", async () => {
  const root = imageFolder(["fox.bmp", "owl.bmp"]);
  expect(await importInto(root, table(...TEN))).toMatchObject({ added: { looks: 10 }, changedRanking: 10 });
  const majority = ["1", "2"].map((order) => ({ order, winner: "b", stands_for: 5 }));
  expect(readJsonLines(root, "artwright/matches.jsonl")).toMatchObject(majority);
  writeFileSync(`${root}/artwright/matches.jsonl`, "");
  await importInto(root, table(...TEN));
  expect(readJsonLines(root, "artwright/matches.jsonl")).toMatchObject(majority);
  expect(readJsonLines(root, "artwright/other-looks.jsonl")).toHaveLength(10);
});

test("a judge's repeated split does not act as its third look", async () => {
  const { root } = judged("split");
  const rows = [...times(3, "0.bmp,1.bmp,left,scripted"), ...times(3, "1.bmp,0.bmp,left,scripted")];
  const result = await importInto(root, table(...rows));
  expect([outcomes(result.batch), result.keptAside]).toEqual([["abstained"], 4]);
});

test("looks that were kept aside travel in a bundle, and a signed-off batch takes none", async () => {
  const folder = judged("a");
  const api = await startApi(folder.root);
  const file = table(...prefers("1.bmp", "0.bmp"));
  expect(await postBody(api, `/batches/${api.id}/import`, file)).toMatchObject({ changedRanking: 0, keptAside: 2 });
  const served = scratch();
  const other = await startApi(served);
  await postBody(other, "/batches?name=copy", (await exported(api, "bundle")).bytes);
  expect(readJsonLines(served, "copy/artwright/other-looks.jsonl")).toEqual(folder.rows("other-looks.jsonl"));

  await api.signOff(api.id);
  const refused = await postBody(api, `/batches/${api.id}/import`, table(...prefers("1.bmp", "0.bmp", "third")));
  expect(refused).toMatchObject({ status: 409 });
});

test("an imported look's reason shows on the pair's page and in the reveal", async () => {
  const root = imageFolder(["a.bmp", "b.bmp"]);
  const { batch } = await importInto(
    root,
    "left,right,winner,Reasoning\na.bmp,b.bmp,left,<b>Sharper</b>\nb.bmp,a.bmp,left,",
  );
  const api = await startApi(root);
  const { history } = await api.get(`/batches/${api.id}/pairs/${[...batch.ledger.images.keys()].join("/")}`);
  expect(history.map(({ reason }) => reason).sort()).toEqual(["<b>Sharper</b>", null]);
  const task = await api.take(api.id);
  expect(JSON.stringify(task)).not.toContain("Sharper");
  await api.vote(task, { pick: "left" });
  const { orders } = await api.get(`/tasks/${task.id}/reveal`);
  expect(orders.flatMap(({ looks }) => looks.flatMap(({ reason }) => reason ?? []))).toEqual(["<b>Sharper</b>"]);
});
