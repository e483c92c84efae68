import { cpSync, existsSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { writeBatch } from "../../testing/batch.ts";
import { tiebreak } from "../../testing/cli.ts";
import { splits } from "../../testing/fixtures.ts";
import { databaseFor } from "../../testing/postgres.ts";
import { scratch } from "../../testing/scratch.ts";
import { serving } from "../../testing/serving.ts";

/** A folder with `data` and `batches`, whose database the commands get from the environment. */
async function machine() {
  const home = scratch();
  const [data, batches] = [path.join(home, "data"), path.join(home, "batches=1")];
  const env = { DATABASE_URL: await databaseFor(data) };
  onTestFinished(() => vi.unstubAllEnvs());
  function run(...args) {
    vi.stubEnv("DATABASE_URL", env.DATABASE_URL);
    return tiebreak(home, ...args, "--data", "data");
  }
  return { home, batches, run, serve: () => serving(batches, { data, env }) };
}

test("a running server is backed up, and another machine goes on from there", async () => {
  const [old, next] = [await machine(), await machine()];
  writeBatch(path.join(old.batches, "acme/foxes"), splits(2));
  const before = await old.serve();
  await before.api.call("PATCH", "/defaults", { folder: "acme", lease: 77 });
  const task = await before.api.take(before.id);
  await before.api.vote(task, voteFor(task));

  const source = path.join(next.home, "backup");
  const { json } = await old.run("backup", source, "--batches", "batches=1");
  expect(json).toMatchObject({ backup: source, rows: { Vote: 1 }, workFolders: 1, ok: true });
  const refused = await old.run("restore", source, "--overwrite");
  expect([refused.code, refused.json.error]).toEqual([1, expect.stringContaining("stop every server")]);
  await before.server.kill();
  expect((await old.run("restore", source)).json.error).toContain("add --overwrite");
  const { replaced } = (await old.run("restore", source, "--overwrite", "--database-only")).json;
  expect(existsSync(path.join(replaced, "backup.json"))).toBe(true);

  cpSync(old.batches, next.batches, { recursive: true, filter: (file) => path.basename(file) !== "artwright" });
  rmSync(old.batches, { recursive: true });
  expect((await next.run("restore", "backup")).json.error).toContain(`--moved ${old.batches}=NEW`);
  expect((await next.run("restore", "backup", "--moved", next.home)).code).toBe(2);
  const restored = await next.run("restore", "backup", "--moved", `${old.batches}=${next.batches}`);
  expect(restored.json).toMatchObject({ workFolders: { written: 1 }, replaced: null, ok: true });
  expect(restored.stderr).not.toContain("warning");

  const { api, id } = await next.serve();
  expect(id).toBe(before.id);
  expect((await api.get("/defaults")).folders).toMatchObject([{ folder: "acme", own: { lease: 77 } }]);
  expect((await api.ranking(id)).abstained).toHaveLength(1);
  await api.undo(task);
  expect((await api.ranking(id)).abstained).toHaveLength(2);
});
