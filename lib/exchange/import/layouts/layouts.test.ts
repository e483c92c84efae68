import { expect, test } from "vitest";
import { parseMappings } from "../../../contract/import-mapping.ts";
import { LIMITS } from "../../../contract/limits.ts";
import { importedVotes } from "../../../ranking/imported-votes.ts";
import { jsonLines, listTree, tiebreak, writeFiles } from "../../../testing/cli.ts";
import { imageFolder, importInto } from "../../../testing/exchange.ts";

const abc = () => imageFolder(["ant.bmp", "bee.bmp", "cat.bmp"]);
const stem = ({ file }) => file.slice(0, 3);

/** Every vote of a file, as `ant>bee` or `ant=bee`. */
async function votesIn(content, options = {}) {
  const { batch } = await importInto(abc(), content, { votes: true, ...options });
  const said = ({ a, b }, winner) =>
    winner ? (winner === "a" ? [a, b] : [b, a]).map(stem).join(">") : [a, b].map(stem).sort().join("=");
  const pairs = [...batch.ledger.pairs.values()];
  return pairs.flatMap((pair) => importedVotes(pair, batch.journal).map(({ winner }) => said(pair, winner))).sort();
}

const withWinners = ([x, y, z], header = "left;right;winner") => `${header}\nant;bee;${x}\nant;cat;${y}\nbee;cat;${z}`;
const LEFT_RIGHT_TIE = ["ant>bee", "bee=cat", "cat>ant"];

test.each([
  [["[[A>B]]", "[[B>>A]]", "[[A=B]]"]],
  [["B < A", "A<B", "B=A"]],
  [["[[A]]", "[[B]]", "[[C]]"]],
  [["1.0", "2.0", "1.5"]],
  [["1", "2", "1,5"]],
  [["1.0", "0.0", "0.5"], "jpg_0;jpg_1;label_0"],
])("the winners %j need no option", async (winners, header) => {
  expect(await votesIn(withWinners(winners, header))).toEqual(LEFT_RIGHT_TIE);
});

test.each([
  [["1", "0", "0.5"], "1=left,0=right,0.5=tie"],
  [["0.0", "1.0", "0,5"], "0=left, 1=right, 0,5=tie"],
  [["YES", "no", "a=b, really"], "yes=left,No=right,a=b, really=tie"],
  [["right", "left", "tie"], "right=left,left=right"],
])("the winners %j are mapped by %s", async (winners, map) => {
  expect(await votesIn(withWinners(winners), { map: parseMappings(map) })).toEqual(LEFT_RIGHT_TIE);
});

test("1 and 0 are never guessed at, and mapping the 0 alone is not enough", async () => {
  const table = withWinners(["1", "0", "1"]);
  await expect(votesIn(table)).rejects.toThrow(/line 2: the winner "1" is not.*line 3: the winner "0" is not.*--map/);
  await expect(votesIn(table, { map: [["0", "left"]] })).rejects.toThrow('line 2: the winner "1" is not');
  expect(await votesIn(table, { map: [["0", "skip"]] })).toEqual(["ant>bee", "bee>cat"]);
});

const ORDERED = ["bee>ant", "bee>cat", "cat>ant"];

test.each([
  ["winner,loser\nbee,ant\nbee,cat\ncat,ant", ORDERED],
  ["Rejected\tChosen\nant\tbee\ncat\tbee\nant\tcat", ORDERED],
  [jsonLines([{ chosen: "bee", rejected: "ant" }, { id: 2 }]), ["bee>ant"]],
  ["winner,loser,count\nbee,ant,2\nant,bee,1\nant,cat,0", ["ant>bee", "bee>ant", "bee>ant"]],
  ["left,right,left wins,right wins,ties\nant,bee,1,2.0,\nant,cat,0,0,1", ["ant=cat", "ant>bee", "bee>ant", "bee>ant"]],
  ["model_a,model_b,winner_model_a,winner_model_b,winner_tie\nant,bee,0,1,0", ["bee>ant"]],
  ["left,right,wins_a,wins_b\nant,bee,1E+00,0\nTotal,,1,0", ["ant>bee"]],
  ["left,right,winner,count\nant,bee,left,7", ["ant>bee"]],
  ["ranking\nbee > cat > ant", ORDERED],
  ["ranking\nbee, cat, ant", ORDERED],
  ["voter,ranking\nann,\"['bee', 'cat', 'ant']\"", ORDERED],
  ["Ranking\n\nvoter;ranking\nann;bee = cat > ant", ["bee=cat", "bee>ant", "cat>ant"]],
  [jsonLines([{ ranking: ["bee", ["ant", "cat"]] }]), ["ant=cat", "bee>ant", "bee>cat"]],
  ["Ranking\nfile,rank\nant.bmp,3\nbee.bmp,1\ncat.bmp,2", ORDERED],
  ["voter,image,rank\nann,ant,2\nbob,ant,1\nann,bee,1\nbob,bee,1", ["ant=bee", "bee>ant"]],
  [jsonLines([{ generations: ["ant", "bee", "cat"], ranking: [3, 1, 2] }]), ORDERED],
  ["bee.bmp\r\ncat.bmp\r\n\r\nant.bmp\r\n", ORDERED],
  ["# Best first\n1. bee\n2. cat\n3. ant", ORDERED],
  ['["bee", "cat", "ant"]', ORDERED],
])("%j needs no option", async (content, votes) => {
  expect(await votesIn(content)).toEqual(votes);
});

test.each([
  ["good,bad\nbee,ant", { winner: "good", loser: "bad" }, ["bee>ant"]],
  [
    "im1,im2,w1,w2\nant,bee,0,2",
    { left: "im1", right: "im2", leftWins: "w1", rightWins: "w2" },
    ["bee>ant", "bee>ant"],
  ],
  ["left,right,winner,n\nant,bee,right,2", { count: "n" }, ["bee>ant", "bee>ant"]],
  ["order\nbee>cat>ant", { ranking: "order" }, ORDERED],
  ["picture,place\nant,2nd\nbee,1st", { image: "picture", rank: "place" }, ["bee>ant"]],
])("%j is read with %j", async (content, options, votes) => {
  expect(await votesIn(content, options)).toEqual(votes);
});

test.each([
  ["winner,loser,count\nbee,ant,1.000", {}, 'line 2: the count "1.000" is no plain whole number'],
  ["left,right,wins_a,wins_b\nbee,ant,0.7,0.3", {}, 'the count "0.7"'],
  [`winner,loser,count\nbee,ant,${LIMITS.rowsPerImport + 1}`, {}, "more than 250000 comparisons"],
  [`ranking\n${Array.from({ length: 800 }, (_, n) => n).join(">")}`, {}, "more than 250000 comparisons"],
  ["file,rank\nant,1\nbee,2\nant,1", {}, 'line 4: "ant" is in one ranking twice'],
  ["file,rank\nant,best", {}, 'line 2: the rank "best" is no number'],
  [jsonLines([{ generations: ["ant", "bee"], ranking: [1] }]), {}, "2 images and 1 rank"],
  ["left,right,winner\nant,bee,left", { voter: "who" }, 'the file has no column "who"'],
  ["left,right,winner\nant,bee,left", { left: "left", loser: "right" }, "no file has columns for all of these"],
])("%j is refused, with the cause", async (content, options, cause) => {
  await expect(votesIn(content, options)).rejects.toThrow(cause);
});

test("a judge's results without sides count at once, as both orders, and say so", async () => {
  const { batch, ...result } = await importInto(abc(), "ranking\nbee > cat > ant");
  expect(batch.verdict.ranking.map(stem)).toEqual(["bee", "cat", "ant"]);
  expect(result).toMatchObject({
    rows: 1,
    added: { looks: 6 },
    waiting: 0,
    warnings: [expect.stringContaining("both orders")],
  });
});

test("with --both-orders a row is two looks, also where they disagreed, and completes an import without it", async () => {
  const [root, table] = [abc(), withWinners(["right", "tie", "tie (inconsistent)"])];
  expect((await importInto(root, table)).warnings.at(-1)).toContain("--both-orders");
  for (const folder of [abc(), root]) {
    const { batch } = await importInto(folder, table, { bothOrders: true });
    const said = [...batch.ledger.pairs.values()].map((pair) => pair[pair.judged]?.file ?? pair.reason);
    expect(said).toEqual(["bee.bmp", "tie", "orders disagree: show a human"]);
    expect((await importInto(folder, table, { bothOrders: true })).added.looks).toBe(0);
  }
});

test("a JSON row with no winner, or with Python's NaN, is skipped as null is", async () => {
  const lines = [
    '{"left": "ant", "right": "cat"}',
    '{"left": "ant", "right": "cat", "winner": NaN, "score": -Infinity}',
    '{"left": "ant", "right": "bee", "winner": "left", "confidence": NaN, "note": "a \\"NaN\\" sign, NaN"}',
  ];
  for (const content of [lines.join("\n"), `[${lines}]`]) {
    const { batch, ...result } = await importInto(abc(), content, { votes: true });
    expect(result).toMatchObject({
      rows: 3,
      skipped: 2,
      warnings: [expect.stringContaining("2 rows skipped (no answer)")],
    });
    expect([...batch.ledger.reviewed][0].ruling.review.note).toBe('a "NaN" sign, NaN');
  }
});

test("UTF-16 is known by its mark, and without one the remedy is named", async () => {
  const marked = Buffer.from(`\uFEFF${withWinners(["a", "b", "tie"])}`, "utf16le");
  expect(await votesIn(marked)).toEqual(LEFT_RIGHT_TIE);
  expect(await votesIn(Buffer.from(marked).swap16())).toEqual(LEFT_RIGHT_TIE);
  await expect(votesIn(marked.subarray(2))).rejects.toThrow("--encoding");
});

test("the command maps columns and values, and a dry run says what the import then does", async () => {
  const root = abc();
  writeFiles(root, { "votes.csv": "x,y,won\nant,bee,0\nant,cat,1\n" });
  const before = listTree(root);
  const run = (...flags) =>
    tiebreak(
      root,
      "import",
      "votes.csv",
      "--into",
      ".",
      "--votes",
      "--left",
      "x",
      "--right",
      "y",
      "--winner",
      "won",
      ...flags,
    );
  const unmapped = await run("--dry-run");
  expect([unmapped.code, unmapped.json.file.read.winners[1]]).toEqual([1, { value: "1", rows: 1, meaning: "unknown" }]);
  expect((await run("--map", "1=up")).code).toBe(2);
  const { file, dryRun, ...foreseen } = (await run("--dry-run", "--map", "0=left", "1=right")).json;
  expect([dryRun, file.outline.names, listTree(root)]).toEqual([true, ["x", "y", "won"], before]);
  expect((await run("--map", "0=left,1=right")).json).toMatchObject({ ...foreseen, added: { rulings: 2 } });
});
