import { cpSync, mkdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createApi } from "../../api/api.ts";
import { apiClient } from "../../testing/api-client.ts";
import { expectRefusal } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { SPLIT } from "../../testing/fixtures.ts";
import { databaseFor } from "../../testing/postgres.ts";
import { scratch } from "../../testing/scratch.ts";
import { Runtime } from "../runtime.ts";

/** Two directories, `a` and `b`, with an `acme` each. `serve` stops the last server and starts one on the same data. */
function twoDirectories() {
  const [root, dataDir] = [scratch(), scratch()];
  const at = (name) => path.join(root, name);
  for (const name of ["a/acme/one", "b/acme/two"]) writeBatch(at(name), SPLIT);
  let runtime;
  onTestFinished(() => runtime.close());
  async function serve(...names) {
    await runtime?.close();
    runtime = await Runtime.start({ directories: names.map(at), dataDir, databaseUrl: await databaseFor(dataDir) });
    const api = createApi(runtime);
    const client = apiClient("http://localhost", (url, init) => api(new Request(url, init)));
    return {
      db: runtime.db,
      setUp: (id) => client.call("PATCH", `/batches/${id}/setup`, { lease: 600 }),
      give: (folder, reviewers = "everyone") => client.call("PATCH", "/defaults", { folder, reviewers }),
      folders: async () => (await client.get("/defaults")).folders.map(({ folder }) => folder),
      /** The names of the batches that are given to everyone. */
      async given() {
        const given = [];
        for (const { id, name } of (await client.get("/batches")).batches)
          if ((await client.get(`/batches/${id}/setup`)).inherited.reviewers === "everyone") given.push(name);
        return given.sort();
      },
    };
  }
  return { at, serve };
}

test("a folder's defaults hold under any name of it, and for no other folder of its name", async () => {
  const { serve } = twoDirectories();
  await (await serve("a")).give("acme");
  for (const [directories, folders, given] of [
    [["b"], [], []],
    [["."], ["a/acme"], ["a/acme/one"]],
    [["b", "a"], ["acme"], ["acme/one"]],
    [["a/acme"], ["../acme"], ["one"]],
  ]) {
    const server = await serve(...directories);
    expect([await server.folders(), await server.given()]).toEqual([folders, given]);
  }
  const server = await serve("a/acme");
  await expectRefusal(server.give("../../b"), 400, "unknown-folder");
  await server.give("../acme", null);
  expect(await server.given()).toEqual([]);
});

test("a name means every served folder that has it, or a folder that is yet to come", async () => {
  const { at, serve } = twoDirectories();
  const server = await serve("a", "b");
  await server.give("acme");
  await server.give("later");
  writeBatch(at("b/later/three"), SPLIT);
  expect(await server.given()).toEqual(["acme/one", "acme/two", "later/three"]);
  expect(await server.folders()).toEqual(["acme", "later"]);
  await server.give("acme", null);
  await server.give("later", null);
  expect([await server.folders(), await server.given()]).toEqual([[], []]);
});

test("they follow a folder that is renamed, but not a batch that leaves it", async () => {
  const { at, serve } = twoDirectories();
  const server = await serve("a");
  await server.give("acme");
  renameSync(at("a/acme"), at("a/acme-2026"));
  writeBatch(at("a/acme/new"), SPLIT);
  expect([await server.given(), await server.folders()]).toEqual([["acme-2026/one"], ["acme-2026"]]);
  mkdirSync(at("a/other"));
  renameSync(at("a/acme-2026/one"), at("a/other/one"));
  rmSync(at("a/acme-2026"), { recursive: true });
  expect(await server.given()).toEqual([]);
});

test("they follow a served directory that is restored elsewhere", async () => {
  const { at, serve } = twoDirectories();
  const server = await serve("a");
  await server.give("acme");
  const { id } = await server.db.batchPlace.findFirst();
  await server.setUp(id);
  cpSync(at("a"), at("restored"), { recursive: true });
  rmSync(at("a"), { recursive: true });
  expect(await (await serve("restored")).given()).toEqual(["acme/one"]);
});

test("defaults that were stored by name go to the folders that had it, whatever is served next", async () => {
  const { at, serve } = twoDirectories();
  const old = await serve("a");
  await old.given();
  await old.db.batchPlace.deleteMany();
  const data = ["acme", "later"].map((name) => ({ scope: `folder:${name}`, name: "reviewers", value: '"everyone"' }));
  await old.db.setting.createMany({ data });
  expect(await (await serve("b")).given()).toEqual([]);
  for (const name of ["a/later/three", "b/later/four"]) writeBatch(at(name), SPLIT);
  expect(await (await serve(".")).given()).toEqual(["a/acme/one", "a/later/three"]);
});
