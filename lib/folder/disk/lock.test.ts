import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, rmdirSync, utimesSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { newMatchRow } from "../../contract/new-rows.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { scratch } from "../../testing/scratch.ts";
import { Batch } from "../batch/batch.ts";
import { restateMatches } from "../results/restate-matches.ts";
import { writeVerdict } from "../results/save-verdict.ts";
import { isLocked } from "./lock.ts";

const ruling = (pair, id) => newMatchRow(pair, "1", "b", { review: { id, action: "rule" } });

/** A batch with a reversal, which a sign-off would restate. */
async function reversed() {
  const folder = writeBatch(scratch(), [
    [0, 1, "a"],
    [1, 2, "split"],
  ]);
  const batch = await Batch.open(folder.workDir);
  await batch.write((writer) => writer.appendMatches([ruling(folder.pairs[0], "one")]));
  return { folder, batch, lock: folder.file(".tiebreak.lock") };
}

function lockDated(lock, fromNowMs) {
  mkdirSync(lock);
  const date = new Date(Date.now() + fromNowMs);
  utimesSync(lock, date, date);
}

test.each([
  ["appends no ruling", (batch, writer, { pairs }) => writer.appendMatches([ruling(pairs[1], "two")])],
  ["replaces no verdict", writeVerdict],
  ["restates nothing", restateMatches],
])("a job whose lock was taken over %s, and leaves the other's lock", async (_what, job) => {
  const { folder, batch, lock } = await reversed();
  const before = filesUnder(folder.root);
  const writing = batch.write((writer) => {
    rmdirSync(lock);
    lockDated(lock, 1000);
    return job(batch, writer, folder);
  });
  await expect(writing).rejects.toMatchObject({ kind: "unavailable", code: "lock-lost" });
  expect([filesUnder(folder.root), existsSync(lock)]).toEqual([before, true]);
});

test("a job keeps its lock for longer than an abandoned one lasts", async () => {
  const { folder, batch } = await reversed();
  const other = await Batch.open(folder.workDir);
  const order = [];
  const long = batch.write(() => setTimeout(5000).then(() => order.push("long")));
  await setTimeout(100);
  await Promise.all([long, other.write(async () => order.push("other"))]);
  expect(order).toEqual(["long", "other"]);
});

test("a lock that is dated ahead is respected while it is renewed, and taken once it is not", async () => {
  const { folder, batch, lock } = await reversed();
  lockDated(lock, 600_000);
  expect(await isLocked(folder.workDir)).toBe(false);
  let isAlive = true;
  const writing = batch.write(async () => isAlive);
  for (let second = 1; second <= 5; second++) {
    await setTimeout(1000);
    utimesSync(lock, new Date(), new Date(Date.now() + 600_000));
  }
  isAlive = false;
  expect(await writing).toBe(false);
});

/** Restates a folder, and stops itself just before or after one call to the file system. */
const STOPPING = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  import { Batch } from "./lib/folder/batch/batch.ts";
  import { restateMatches } from "./lib/folder/results/restate-matches.ts";
  const [workDir, when, name] = process.argv.slice(1);
  const real = fs[name];
  const stop = () => (fs.writeSync(1, "stopping"), process.kill(process.pid, "SIGSTOP"));
  fs[name] = (...args) => (when === "before" ? (stop(), real(...args)) : (real(...args), stop()));
  syncBuiltinESMExports();
  const batch = await Batch.open(workDir);
  await batch.write(() => restateMatches(batch)).catch((error) => fs.writeSync(1, error.code));
`;

test.skipIf(process.platform === "win32").each([
  ["after", "linkSync"],
  ["before", "renameSync"],
])("a sign-off that is stopped %s %s loses no row that was written meanwhile", async (when, call) => {
  const { folder, batch } = await reversed();
  const child = spawn(process.execPath, [
    "--import=tsx",
    "--input-type=module",
    "-e",
    STOPPING,
    folder.workDir,
    when,
    call,
  ]);
  onTestFinished(() => child.kill("SIGKILL"));
  await once(child.stdout, "data");
  await batch.write((writer) => writer.appendMatches([ruling(folder.pairs[1], "two")]));
  folder.look(1, "1", "1");
  const before = filesUnder(folder.root);
  child.kill("SIGCONT");
  expect(String(await once(child.stdout, "data"))).toBe("lock-lost");
  expect(filesUnder(folder.root)).toEqual(before);
  expect(folder.rows("matches.jsonl")).toHaveLength(7);
  expect(readdirSync(folder.file("kept"))).toEqual([]);
});
