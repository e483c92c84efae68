import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { isJson } from "../folder/disk/line-reader.ts";
import { rank } from "../ranking/report.ts";
import { apiClient } from "./api-client.ts";
import { writeBatch } from "./batch.ts";
import { FaultReviewer } from "./fault-reviewer.ts";
import { canLimitFiles, padMatches, writeWithoutRoom } from "./full-disk.ts";
import { startServer } from "./serve.ts";

const IMAGES = 24;
const LONGEST_LIFE_MS = 800;
const KILLS_PER_FULL_DISK = 4;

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
 * Votes, undoes and signs off in `root` while the server is killed again and again, its disk fills up, one
 * judge appends looks and another rewrites verdict.json. It throws at the first loss.
 * The seed fixes the choices and the delays; where a kill lands also depends on the machine.
 */
export async function runFaults(root: string, { kills, seed }: { kills: number; seed: number }) {
  const random = xoroshiro128plus(seed);
  const below = (bound) => uniformInt(random, 0, bound - 1);
  const games = Array.from({ length: IMAGES }, (_, b) => Array.from({ length: b }, (_, a) => [a, b])).flat();
  const folder = writeBatch(
    root,
    games.map((pair, game) => [...pair, game ? ["a", "a", "b", "split"][below(4)] : "a"]),
  );
  padMatches(folder);
  const script = path.join(import.meta.dirname, "appending-judge.mjs");
  const server = await startServer([root]);
  const judge = spawn(process.execPath, [
    script,
    folder.file("matches.jsonl"),
    JSON.stringify(folder.rows("matches.jsonl")[0]),
  ]);
  const rewriter = spawn(process.execPath, [
    path.join(import.meta.dirname, "rewriting-judge.mjs"),
    folder.file("verdict.json"),
  ]);
  const rewritten = Promise.all([text(rewriter.stdout), text(rewriter.stderr)]);
  let torn = null;
  const reader = setInterval(() => {
    const read = () => readFileSync(folder.file("verdict.json"), "utf8");
    const verdict = read();
    // Only Tiebreak indents. A read that crosses one of the judge's saves does not come out the same twice.
    if (verdict.startsWith("{\n") && !isJson(verdict) && read() === verdict) torn = new Error(`torn: ${verdict}`);
  }, 10);
  try {
    const api = apiClient(server.url);
    const [{ id }] = (await api.get("/batches")).batches;
    const reviewer = new FaultReviewer(api, id, below);
    let shortWrites = 0;
    for (let kill = 0; kill < kills; kill++) {
      if (canLimitFiles && kill % KILLS_PER_FULL_DISK === 0)
        shortWrites += await writeWithoutRoom(server, reviewer, folder, below);
      await reviewUntilKilled(server, reviewer, below(LONGEST_LIFE_MS));
      reviewer.check(folder);
      await server.start();
    }
    while (reviewer.hasUnsent) await reviewer.step();
    judge.stdin.end();
    const looks = Number(await text(judge.stdout));
    // The next save of the verdict makes the server look at the folder, and carry over the last rows.
    await setTimeout(500);
    rewriter.stdin.end();
    const [counted, failure] = await rewritten;
    assert.equal(failure, "");
    const { saves, undone } = JSON.parse(counted);
    assert.equal(undone, 0, `${undone} of the judge's ${saves} saves of verdict.json were undone`);
    const served = gist((await api.ranking(id)).ranking);
    await api.get("/batches");
    assert.equal(await server.stop(), 0);

    reviewer.check(folder);
    assert.ifError(torn);
    const written = folder.rows("matches.jsonl").flatMap((row) => (row.judge.startsWith("look-") ? [row.judge] : []));
    assert.deepEqual(written.sort(), Array.from({ length: looks }, (_, look) => `look-${look}`).sort());
    assert.deepEqual(served, gist(rank(folder.rows("pairs.jsonl"), folder.rows("matches.jsonl")).ranking));
    assert.deepEqual(gist(folder.verdict().ranking), served);
    return { kills, looks, saves, undone, shortWrites, ...reviewer.counts };
  } finally {
    clearInterval(reader);
    judge.kill();
    rewriter.kill();
    await server.dispose();
  }
}
