import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeBatch } from "../../testing/batch.ts";
import { scratch } from "../../testing/scratch.ts";

const isRoot = process.getuid?.() === 0;
const [JUDGE, SERVER, GROUP] = [61_001, 61_002, 61_003];

/** Rules, restates and saves the verdict, as another user if one is given. */
const WRITING = `
  import { newMatchRow } from "./lib/contract/new-rows.ts";
  import { Batch } from "./lib/folder/batch/batch.ts";
  import "./lib/folder/records/row-schemas.ts";
  import { restateMatches } from "./lib/folder/results/restate-matches.ts";
  import { writeVerdict } from "./lib/folder/results/save-verdict.ts";
  const [workDir, ...ids] = process.argv.slice(1);
  const [user, group] = ids.map(Number);
  const batch = await Batch.open(workDir);
  process.umask(0o077);
  if (user) (process.setgroups([group]), process.setgid(user), process.setuid(user));
  await batch.write(async (writer) => {
    const [pair] = batch.ledger.pairs.values();
    await writer.appendMatches([newMatchRow(pair, "1", "b", { review: { id: "one", action: "rule" } })]);
    await restateMatches(batch);
    await writeVerdict(batch);
  });
`;

/** What each file of a shared folder has after a write. */
function afterWriting(owners, ...writer) {
  const { root, workDir } = writeBatch(scratch(), [[0, 1, "a"]]);
  for (const name of ["", ...readdirSync(root, { recursive: true })]) {
    const file = path.join(root, name);
    if (owners) chownSync(file, ...owners);
    chmodSync(file, statSync(file).isFile() ? 0o660 : 0o770);
  }
  const { stderr } = spawnSync(process.execPath, [
    "--import=tsx",
    "--input-type=module",
    "-e",
    WRITING,
    workDir,
    ...writer,
  ]);
  expect(String(stderr)).toBe("");
  return Object.fromEntries(
    readdirSync(workDir).map((name) => {
      const { uid, gid, mode } = statSync(path.join(workDir, name));
      return [name, { uid, gid, mode: mode & 0o777 }];
    }),
  );
}

const everyFile = (has) => ({
  "matches.jsonl": { ...has, mode: 0o660 },
  "verdict.json": { ...has, mode: 0o660 },
  "review.jsonl": { ...has, mode: 0o660 },
  kept: { ...has, mode: 0o770 },
});

test.skipIf(process.platform === "win32")("replaced and new files have the folder's mode, whatever the umask", () => {
  expect(afterWriting(null)).toMatchObject(everyFile({}));
});

test.skipIf(!isRoot)("another user of the folder's group leaves them to that group (needs root)", () => {
  expect(afterWriting([JUDGE, GROUP], SERVER, GROUP)).toMatchObject(everyFile({ gid: GROUP }));
});

test.skipIf(!isRoot)("root leaves them to their owner too (needs root)", () => {
  expect(afterWriting([JUDGE, GROUP])).toMatchObject(everyFile({ uid: JUDGE, gid: GROUP }));
});
