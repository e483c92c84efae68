import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Batch } from "../../folder/batch/batch.ts";
import { importedVotes } from "../../ranking/imported-votes.ts";
import { startApi } from "../../testing/api.ts";
import { filesUnder } from "../../testing/batch.ts";
import { jsonLines, readJsonLines } from "../../testing/cli.ts";
import { exported, imageFolder, importInto } from "../../testing/exchange.ts";

const two = () => imageFolder(["ant.bmp", "bee.bmp"]);
const table = (...rows) => ["left,right,winner,voter", ...rows].join("\n");

function stateOf({ ledger, journal }) {
  const [pair] = ledger.pairs.values();
  const votes = importedVotes(pair, journal).map(({ by, winner }) => `${by}:${pair[winner]?.file[0] ?? "="}`);
  return { outcome: pair[pair.outcome]?.file ?? pair.outcome, votes: votes.sort().join(" ") };
}

async function after(root, content, options) {
  const { batch, ...result } = await importInto(root, content, { votes: true, ...options });
  return { ...result, ...stateOf(batch) };
}

test("people are counted, not rows, and every row is kept", async () => {
  const rows = table(
    "ant,bee,left,ann",
    "bee,ant,right,ann",
    "ant,bee,left,ann",
    "ant,bee,right,bob",
    "bee,ant,left,cy",
  );
  expect(await after(two(), rows)).toMatchObject({
    outcome: "bee.bmp",
    votes: "ann:a ann:a ann:a bob:b cy:b",
    warnings: [expect.stringContaining("1 pair with several rows of one voter")],
  });
  expect(await after(two(), rows, { voter: "-" })).toMatchObject({ outcome: "ant.bmp", warnings: [] });
  expect((await after(two(), table("ant,bee,left,ann", "ant,bee,right,ann"))).outcome).toBe("tie");
});

test("Label Studio: a task that comes twice counts once, as it was last saved", async () => {
  const annotation = (id, selected, updated_at = "2026-01-01") => ({
    id,
    updated_at,
    result: [{ type: "pairwise", value: { selected } }],
  });
  const task = (id, ...annotations) => ({ id, data: { image1: "ant.bmp", image2: "bee.bmp" }, annotations });
  const [first, second] = [task(1, annotation(1, "left")), task(2, annotation(2, "right"), annotation(3, "right"))];
  expect(await after(two(), JSON.stringify([first, second, first, first]))).toMatchObject({
    outcome: "bee.bmp",
    newVotes: 3,
    rows: 5,
    skipped: 2,
  });
  const changed = task(1, annotation(1, "right", "2026-02-01"));
  expect((await after(two(), JSON.stringify([changed, first]))).votes).toBe("imported:b");
});

test("votes without a majority are kept, files add up, and nothing comes twice", async () => {
  const root = two();
  const first = table("ant,bee,left,ann", "ant,bee,right,bob", "ant,bee,tie,");
  expect(await after(root, first)).toMatchObject({ outcome: "abstained", votes: "ann:a bob:b imported:=" });
  expect(await after(root, table("bee,ant,tie,", "ant,bee,tie,", "bee,ant,left,cy"))).toMatchObject({
    newVotes: 2,
    votes: "ann:a bob:b cy:b imported:= imported:=",
  });
  expect((await after(root, table("ant,bee,tie,"), { judge: "day 2" })).newVotes).toBe(1);
  const before = filesUnder(root);
  expect((await after(root, first)).newVotes).toBe(0);
  expect(filesUnder(root)).toEqual(before);
});

test("a voter's later file revises their vote, and the earlier file does not bring it back", async () => {
  const root = two();
  const first = table("ant,bee,left,ann", "ant,bee,left,bob");
  await after(root, first);
  expect((await after(root, table("bee,ant,left,ann"))).votes).toBe("ann:b bob:a");
  expect((await after(root, first)).votes).toBe("ann:b bob:a");
});

test("a pair may have more votes than fit in a line", async () => {
  const rows = Array.from({ length: 6000 }, (_, n) => `ant,bee,left,${String(n).padStart(200, "v")}`);
  const root = two();
  await importInto(root, table(...rows), { votes: true });
  const { ledger, journal } = await Batch.open(path.join(root, "artwright"));
  expect(importedVotes([...ledger.pairs.values()][0], journal)).toHaveLength(6000);
});

test("a batch's own decisions are no further votes", async () => {
  const root = two();
  const { votes } = await after(root, table("ant,bee,left,ann", "ant,bee,left,bob"));
  const { bytes } = await exported(await startApi(root), "decisions");
  expect(await after(root, bytes)).toMatchObject({ newVotes: 0, votes });
});

test("a ruling that release 0.1 imported gives its counts as votes", async () => {
  const root = two();
  await after(root, table("ant,bee,left,ann", "ant,bee,left,bob", "ant,bee,tie,cy"));
  const journal = path.join(root, "artwright/review.jsonl");
  writeFileSync(journal, jsonLines(readJsonLines(journal).filter(({ type }) => type !== "votes")));
  expect(stateOf(await Batch.open(path.dirname(journal))).votes).toBe(":= :a :a");
});
