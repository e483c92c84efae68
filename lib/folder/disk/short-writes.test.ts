import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { listTree, tiebreak } from "../../testing/cli.ts";
import { splits } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";
import { builtCli } from "../../testing/serve.ts";
import { serving } from "../../testing/serving.ts";

// A limit on the size of files fails a write part of the way through, as a full disk does.
const limitedTest = test.skipIf(!existsSync("/usr/bin/prlimit"));

function runLimited(bytes, { root }, ...args) {
  const { stdout } = spawnSync("prlimit", [`--fsize=${bytes}`, process.execPath, builtCli, ...args], { cwd: root });
  return JSON.parse(stdout);
}

limitedTest("a verdict that does not fit is not installed, and leaves nothing behind", () => {
  const folder = writeBatch(scratch(), splits(6));
  const before = filesUnder(folder.root);
  expect(runLimited(500, folder, "rank", "--write")).toMatchObject({
    ok: false,
    error: expect.stringContaining("no room"),
  });
  expect(filesUnder(folder.root)).toEqual(before);
});

limitedTest("a row that does not fit spoils neither the judge's rows before it nor the next one", async () => {
  const folder = writeBatch(scratch(), splits(1));
  const before = readFileSync(folder.file("matches.jsonl"), "utf8");
  expect(runLimited(before.length + 40, folder, "compare", "record", folder.pairs[0].pair, "1", "1").ok).toBe(false);
  expect(readFileSync(folder.file("matches.jsonl"), "utf8").trimEnd()).toBe(before.trimEnd());
  folder.look(0, "1", "1");
  expect(await tiebreak(folder.root, "rank")).toMatchObject({ stderr: "", json: { abstained: [] } });
});

limitedTest("a picture that does not fit is not cached, and is whole once there is room", async () => {
  const folder = writeBatch(scratch(), splits(1));
  const { server, api, id } = await serving(folder.root);
  const [{ image }] = (await api.ranking(id)).ranking;
  const limit = (bytes) => execFileSync("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:unlimited`]);
  const pictures = () => listTree(server.data).filter((name) => /\.(png|webp)/.test(name));
  limit(20);
  expect((await api.raw("GET", image)).status).toBe(503);
  expect(pictures()).toEqual([]);
  limit("unlimited");
  const { byteLength } = await (await api.raw("GET", image)).arrayBuffer();
  expect(byteLength).toBeGreaterThan(20);
  expect(pictures().map((name) => statSync(`${server.data}/${name}`).size)).toEqual([byteLength]);
});
