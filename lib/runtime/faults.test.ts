import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, rmSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { voteFor } from "../testing/api-client.ts";
import { writeBatch } from "../testing/batch.ts";
import { tiebreak } from "../testing/cli.ts";
import { runFaults } from "../testing/faults.ts";
import { splits } from "../testing/fixtures.ts";
import { scratch } from "../testing/scratch.ts";
import { serving } from "../testing/serving.ts";

test(
  "nothing is lost while the server is killed, the disk fills up and judges write",
  { timeout: 300_000 },
  async () => {
    const { votes, looks, saves } = await runFaults(scratch(), { kills: 8, seed: 1 });
    expect(Math.min(votes, looks, saves)).toBeGreaterThan(0);
  },
);

test("after the database is deleted, the rulings come back from the folder", async () => {
  const folder = writeBatch(scratch(), splits(2));
  const { server, api, id } = await serving(folder.root);
  const task = await api.take(id);
  await api.vote(task, voteFor(task));
  const before = await api.ranking(id);
  await server.kill();
  rmSync(server.data, { recursive: true });
  await server.start();
  expect(await api.ranking(id)).toEqual(before);
  await api.vote(await api.take(id), { pick: "left" });
  expect((await api.ranking(id)).abstained).toEqual([]);
});

test("two servers on one folder lose no ruling, and an undo on one leaves the other's", async () => {
  const folder = writeBatch(scratch(), splits(12));
  const servers = await Promise.all([serving(folder.root), serving(folder.root)]);
  const tasks = await Promise.all(servers.map(({ api, id }) => api.take(id)));
  for (const [number, { api }] of servers.entries()) await api.vote(tasks[number], voteFor(tasks[number]));
  await servers[1].api.undo(tasks[1]);
  expect((await servers[0].api.ranking(servers[0].id)).abstained).toHaveLength(11);

  const notes = [];
  await Promise.all(
    servers.map(async ({ api, id }) => {
      for (let task; (task = await api.take(id));) {
        await api.vote(task, { ...voteFor(task), note: task.id });
        notes.push(task.id);
      }
    }),
  );
  await Promise.all(servers.map(({ server }) => server.stop()));
  // Where both answered one question and the earlier answer was written last, it has a line of its own.
  const written = folder.rows("review.jsonl").flatMap(({ row, vote }) => row?.review.note ?? vote?.note ?? []);
  expect([...new Set(written)].sort()).toEqual(notes.sort());
  expect(folder.verdict().abstained).toEqual([]);
});

// A limit on the size of files fails a write part of the way through, as a full disk does.
test.skipIf(!existsSync("/usr/bin/prlimit")).each([
  ["the folder", (size) => size + 40, "disk-full"],
  ["the database", () => 1, "database"],
])(
  "with no room for %s a vote is refused, and is kept once when sent again (needs prlimit)",
  async (_where, limitFor, code) => {
    const folder = writeBatch(scratch(), splits(1));
    appendFileSync(folder.file("matches.jsonl"), `${" ".repeat(100_000)}\n`.repeat(80));
    const { server, api, id } = await serving(folder.root);
    const task = await api.take(id);
    const limit = (bytes) => execFileSync("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:unlimited`]);
    limit(limitFor(statSync(folder.file("matches.jsonl")).size));
    await expect(api.vote(task, { ...voteFor(task), seq: 1 })).rejects.toMatchObject({ status: 503, code });
    expect((await api.ranking(id)).abstained).toHaveLength(1);
    limit("unlimited");
    await api.vote(task, { ...voteFor(task), seq: 1 });
    expect((await tiebreak(folder.root, "rank")).json).toMatchObject({ abstained: [], games: 1 });
    expect(await api.get(`/batches/${id}/signoff`)).toMatchObject({ changeCount: 1 });
  },
);
