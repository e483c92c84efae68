import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, utimesSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeBatch } from "../testing/batch.ts";
import { listTree, writeFiles } from "../testing/cli.ts";
import { hasPostgres, query, startPostgres } from "../testing/postgres.ts";
import { scratch } from "../testing/scratch.ts";
import { builtCli } from "../testing/serve.ts";

const SPLIT = [[0, 1, "split"]];
const [SERVER, JUDGE, GROUP] = [60_001, 60_002, 60_003];

/** `pretend` runs first, with `fs` for `node:fs/promises`, to stand in for a disk or a clock that a test cannot have. */
function doctor(root, { pretend = "", cli = builtCli, env = {}, data = path.join(root, "data"), ...user } = {}) {
  const script = `import fs from "node:fs/promises"; import { syncBuiltinESMExports } from "node:module";
    const { statfs } = fs;
    const disk = (facts) => (fs.statfs = async (place) => ({ ...(await statfs(place)), bsize: 1, ffree: 1e6, ...facts }));
    disk({ bavail: 1e12 }); ${pretend}; syncBuiltinESMExports();`;
  const line = ["--import", `data:text/javascript,${encodeURIComponent(script)}`, cli, "doctor", root, "--data", data];
  const options = { ...user, cwd: root, env: { ...process.env, DATABASE_URL: undefined, ...env }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.execPath, line, options);
  expect(stderr).toBe("");
  const result = JSON.parse(stdout);
  return { status, ...result, kinds: result.found.map(({ severity, check }) => `${severity}: ${check}`) };
}

test("a sound folder passes, and is left as it was", () => {
  const { root } = writeBatch(scratch(), SPLIT);
  const before = listTree(root);
  expect(doctor(root)).toMatchObject({ status: 0, ok: true, batches: 1, found: [] });
  expect(listTree(root)).toEqual(before);
  expect(doctor(scratch())).toMatchObject({ status: 0, kinds: ["warning: batches"] });
});

test.each([
  ["fs.link = () => Promise.reject(new Error('EPERM'))", "problem: hard-links", "no hard links"],
  ["disk({ bavail: 500 * 1024 ** 2 })", "warning: space", "Only 500 MiB are free"],
  ["disk({ bavail: 1024 })", "problem: space", "Only 1.0 KiB are free"],
  ["disk({ bavail: 1e12, files: 1e6, ffree: 3 })", "problem: space", "Only 3 more files fit"],
  ["const { now } = Date; Date.now = () => now() + 9e5", "problem: clock", "seconds ahead of the disk's"],
])("with `%s` it reports a %s", (pretend, kind, words) => {
  const { status, kinds, found } = doctor(writeBatch(scratch(), SPLIT).root, { pretend });
  expect([status, kinds]).toEqual([kind.startsWith("problem") ? 1 : 0, [kind]]);
  expect(found[0]).toMatchObject({ what: expect.stringContaining(words), remedy: expect.stringMatching(/\w.*\.$/) });
});

test.runIf(process.platform === "linux")("NFS is a risk for batches, and no place for SQLite", () => {
  const { kinds } = doctor(writeBatch(scratch(), SPLIT).root, { pretend: "disk({ bavail: 1e12, type: 0x6969 })" });
  expect(kinds).toEqual(["problem: file-system", "warning: file-system"]);
});

test("files from the future make one entry, and a data directory that is a file another", () => {
  const root = scratch();
  const tomorrow = new Date(Date.now() + 86_400_000);
  for (let n = 0; n < 7; n++)
    utimesSync(writeBatch(path.join(root, `${n}`), SPLIT).file("pairs.jsonl"), tomorrow, tomorrow);
  writeFiles(root, { data: "" });
  const { kinds, found } = doctor(root);
  expect(kinds).toEqual(["problem: permissions", "warning: clock"]);
  expect([found[1].count, found[1].places.length]).toEqual([7, 5]);
});

test.runIf(process.getuid?.() === 0)("a judge under another user is named, until the remedy is followed", () => {
  // The checkout may lie where other users cannot read.
  const home = scratch();
  chmodSync(home, 0o755);
  cpSync(path.dirname(builtCli), path.join(home, "dist"), { recursive: true });
  writeFiles(home, { "package.json": '{ "type": "module" }' });
  const [root, data] = [path.join(home, "served"), path.join(home, "data")];
  const { workDir, file } = writeBatch(path.join(root, "foxes"), SPLIT);
  mkdirSync(data);
  const shell = (command) => execFileSync("sh", ["-c", command], { cwd: home });
  shell(`chmod -R u=rwX,go=rX . && chown -R ${JUDGE}:${JUDGE} served && chown ${SERVER} data`);
  const asServer = () => doctor(root, { cli: path.join(home, "dist", "cli.js"), data, uid: SERVER, gid: GROUP });

  expect(doctor(root, { data }).kinds).toEqual(["warning: other-user"]);
  expect(asServer()).toMatchObject({ status: 1, kinds: ["problem: other-user", "warning: permissions"] });
  shell(`chgrp -R ${GROUP} served && chmod -R g+rwX served && find served -type d -exec chmod g+s {} +`);
  expect(asServer()).toMatchObject({ status: 0, found: [] });
  chmodSync(file("verdict.json"), 0o644);
  expect(asServer().found).toMatchObject([{ check: "other-user", places: [file("verdict.json")] }]);
  chmodSync(workDir, 0o1775);
  expect(asServer().found).toMatchObject([{ what: expect.stringContaining("sticky") }]);
  chmodSync(path.dirname(workDir), 0o700);
  expect(asServer().found[0]).toMatchObject({ check: "permissions", places: [path.dirname(workDir)] });
});

test.runIf(hasPostgres)("it asks PostgreSQL for the time, and makes no table", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.dispose());
  const { root } = writeBatch(scratch(), SPLIT);
  const env = { DATABASE_URL: postgres.url.replace("test@", "test:a-password@") };
  expect(doctor(root, { env }).found).toEqual([]);
  const slow = doctor(root, { env, pretend: "const { now } = Date; Date.now = () => now() - 3e4" });
  expect(slow.found.at(-1).what).toContain("seconds behind the database's");
  expect((await query(postgres.url, "SELECT FROM pg_tables WHERE schemaname = 'public'")).rowCount).toBe(0);
  await postgres.stop();
  const away = doctor(root, { env });
  expect(away.kinds).toEqual(["problem: database"]);
  expect(JSON.stringify(away)).not.toContain("a-password");
});
