import { appendFileSync, cpSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { formatLine, newMatchRow } from "../../contract/new-rows.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { scratch } from "../../testing/scratch.ts";
import { Batch } from "../batch/batch.ts";
import { restateMatches } from "../results/restate-matches.ts";
import { verifyFolder } from "../results/verify.ts";

const RELEASE = path.resolve(import.meta.dirname, "../../../e2e/fixtures/release-0.1/batch");

const writeNothing = async (workDir) => (await Batch.open(workDir)).write(async () => null);
const keptIn = (workDir) => path.join(workDir, "kept", readdirSync(path.join(workDir, "kept"))[0]);
const matchesIn = (workDir) => readFileSync(path.join(workDir, "matches.jsonl"), "utf8");

function copyOf(root) {
  const copy = scratch();
  cpSync(root, copy, { recursive: true });
  return path.join(copy, "artwright");
}

/** As git does with `core.autocrlf`. */
function giveWindowsLineEnds(workDir) {
  for (const name of Object.keys(filesUnder(workDir))) {
    const file = path.join(workDir, name);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("\n", "\r\n"));
  }
}

/** With enough lines for their line ends to add up to several rows. */
async function restated() {
  const folder = writeBatch(scratch(), [[0, 1, "a"]]);
  for (let look = 0; look < 600; look++) folder.look(0, "1", "1");
  const batch = await Batch.open(folder.workDir);
  await batch.write(async (writer) => {
    await writer.appendMatches([newMatchRow(folder.pairs[0], "1", "b", { review: { id: "one", action: "rule" } })]);
    await restateMatches(batch);
  });
  return { ...folder, late: formatLine(newMatchRow(folder.pairs[0], "2", "a", { judge: "late" })) };
}

test.each([
  ["of the release's batch", async () => copyOf(RELEASE)],
  ["of a restated batch", async () => copyOf((await restated()).root)],
  ["made in place", async () => (await restated()).workDir],
])("a copy with other line ends, %s, has nothing to carry over", async (_what, make) => {
  const workDir = await make();
  giveWindowsLineEnds(workDir);
  const before = matchesIn(workDir);
  const batch = await Batch.open(workDir);
  expect([batch.needsRepair, batch.records.warnings()]).toEqual([false, []]);
  await writeNothing(workDir);
  expect(matchesIn(workDir)).toBe(before);
});

test("the release's sign-off holds in such a copy, and verifying writes nothing", async () => {
  const workDir = copyOf(RELEASE);
  giveWindowsLineEnds(workDir);
  const before = filesUnder(workDir);
  expect(await verifyFolder(workDir)).toMatchObject({ holds: true, warnings: [] });
  expect(filesUnder(workDir)).toEqual(before);
});

test("such a copy gives no old row to a matches.jsonl that the judge has begun anew", async () => {
  const workDir = copyOf((await restated()).root);
  giveWindowsLineEnds(workDir);
  writeFileSync(path.join(workDir, "matches.jsonl"), "");
  expect((await Batch.open(workDir)).records.hasRowsToCarry).toBe(false);
});

test("a late row that was copied before it was carried over arrives once", async () => {
  const folder = await restated();
  appendFileSync(keptIn(folder.workDir), folder.late);
  const workDir = copyOf(folder.root);
  giveWindowsLineEnds(workDir);
  await writeNothing(workDir);
  await writeNothing(workDir);
  expect(matchesIn(workDir).split('"late"')).toHaveLength(2);
});

test.each([
  ["with no crash", null],
  ["after a crash before the append", false],
  ["after a crash that followed the append", true],
])("%s, a late row arrives once beside an equal one", async (_when, isAppended) => {
  const { workDir, late, file } = await restated();
  const kept = keptIn(workDir);
  appendFileSync(kept, late);
  appendFileSync(file("matches.jsonl"), late);
  const offsets = `.${statSync(kept).size}.${statSync(file("matches.jsonl")).size}.jsonl`;
  if (isAppended !== null) renameSync(kept, kept.replace(".jsonl", offsets));
  if (isAppended) appendFileSync(file("matches.jsonl"), late);
  await writeNothing(workDir);
  await writeNothing(workDir);
  expect(matchesIn(workDir).split('"late"')).toHaveLength(3);
});
