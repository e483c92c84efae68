import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { rank } from "../ranking/report.ts";
import { apiClient } from "./api-client.ts";
import { writeBatch } from "./batch.ts";
import { FaultReviewer } from "./fault-reviewer.ts";
import { startServer } from "./serve.ts";

const IMAGES = 24;
const LONGEST_LIFE_MS = 800;

function gist(ranking) {
  return ranking.map(({ file, strength, wins, losses, ties }) => [file, strength, wins, losses, ties]);
}

/** Reviews until the server is killed, at a random moment after it has shown that it works. */
async function reviewUntilKilled(server, reviewer, lifeMs) {
  await reviewer.step();
  let isKilled = false;
  const killed = setTimeout(lifeMs).then(() => ((isKilled = true), server.kill()));
  while (!isKilled) {
    // A refusal is a fault. A broken connection is what the kill causes.
    await reviewer.step().catch((error) => assert.ok(isKilled && !error.status, error));
  }
  await killed;
}

/**
 * Votes, undoes and signs off in `root` while the server is killed again and again, and a judge appends looks. It
 * throws at the first loss. The seed fixes the choices and the delays; where a kill lands also depends on the machine.
 */
export async function runFaults(root: string, { kills, seed }: { kills: number; seed: number }) {
  const random = xoroshiro128plus(seed);
  const below = (bound) => uniformInt(random, 0, bound - 1);
  const games = Array.from({ length: IMAGES }, (_, b) => Array.from({ length: b }, (_, a) => [a, b])).flat();
  const folder = writeBatch(
    root,
    games.map((pair, game) => [...pair, game ? ["a", "a", "b", "split"][below(4)] : "a"]),
  );
  const script = path.join(import.meta.dirname, "appending-judge.mjs");
  const server = await startServer([root]);
  const judge = spawn(process.execPath, [
    script,
    folder.file("matches.jsonl"),
    JSON.stringify(folder.rows("matches.jsonl")[0]),
  ]);
  let torn = null;
  const reader = setInterval(() => {
    try {
      folder.verdict();
    } catch (error) {
      torn = error;
    }
  }, 10);
  try {
    const api = apiClient(server.url);
    const [{ id }] = (await api.get("/batches")).batches;
    const reviewer = new FaultReviewer(api, id, below);
    for (let kill = 0; kill < kills; kill++) {
      await reviewUntilKilled(server, reviewer, below(LONGEST_LIFE_MS));
      reviewer.check(folder);
      await server.start();
    }
    while (reviewer.hasUnsent) await reviewer.step();
    judge.stdin.end();
    const looks = Number(await text(judge.stdout));
    const served = gist((await api.ranking(id)).ranking);
    await api.get("/batches");
    assert.equal(await server.stop(), 0);

    reviewer.check(folder);
    assert.ifError(torn);
    const written = folder.rows("matches.jsonl").flatMap((row) => (row.judge.startsWith("look-") ? [row.judge] : []));
    assert.deepEqual(written.sort(), Array.from({ length: looks }, (_, look) => `look-${look}`).sort());
    assert.deepEqual(served, gist(rank(folder.rows("pairs.jsonl"), folder.rows("matches.jsonl")).ranking));
    assert.deepEqual(gist(folder.verdict().ranking), served);
    return { kills, looks, ...reviewer.counts };
  } finally {
    clearInterval(reader);
    judge.kill();
    await server.dispose();
  }
}
