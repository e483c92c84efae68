// A study of many prompts on a running server. Usage: npm run bench leaderboard -- [--batches 1000] [--sources 12]
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import type { LeaderboardView } from "../lib/api/schemas/leaderboard.ts";
import type { Deal } from "../lib/api/schemas/task.ts";
import { formatVerdict } from "../lib/contract/verdict-text.ts";
import type { JsonObject } from "../lib/contract/verdict.ts";
import { startServer, type TestServer } from "../lib/testing/serve.ts";
import { writeLargeBatch } from "./support/large-batch.ts";
import { call, inScratch, millisecondsOf, percentile } from "./support/served.ts";

const options = { batches: { type: "string", default: "1000" }, sources: { type: "string", default: "12" } } as const;
const { values } = parseArgs({ options, strict: false });
const [BATCHES, SOURCES] = [Number(values.batches), Number(values.sources)];
const [ANSWERS, REQUESTS, TARGET_MS] = [100, 20, 300];

const summary = (times: number[]): object => ({
  "median, ms": Math.round(percentile(times, 0.5)),
  "slowest, ms": Math.round(percentile(times, 1)),
});

async function timed(server: TestServer, what: string, route: string): Promise<object> {
  const times: number[] = [];
  while (times.length < REQUESTS) times.push(await millisecondsOf(() => call(server, route)));
  return { what, ...summary(times), "within 300 ms": percentile(times, 1) <= TARGET_MS ? "met" : "MISSED" };
}

/** Gives how long each deal took. */
async function answer(server: TestServer): Promise<number[]> {
  const body = JSON.stringify({ folder: "study", budget: 2 * ANSWERS });
  await fetch(`${server.url}/api/v1/studies/goal`, {
    method: "PUT",
    headers: { "content-type": "application/json" },
    body,
  });
  const times: number[] = [];
  while (times.length < ANSWERS) {
    const started = performance.now();
    const { task } = await call<Deal>(server, "/tasks", { study: "study" });
    times.push(performance.now() - started);
    for (const { url } of task!.images) await (await fetch(server.url + url)).arrayBuffer();
    await call(server, `/tasks/${task!.id}/vote`, { pick: "left" });
  }
  return times;
}

function writePrompt(root: string, prompt: number): void {
  const size = { images: SOURCES, pairs: (SOURCES * (SOURCES - 1)) / 2, seed: prompt + 1 };
  const file = path.join(writeLargeBatch(path.join(root, "study", `p${prompt}`), size).workDir, "verdict.json");
  const verdict = JSON.parse(readFileSync(file, "utf8")) as { items: JsonObject[] };
  const items = verdict.items.map((item, n) => ({ ...item, model: `model-${n}`, sampler: `sampler-${n % 3}` }));
  writeFileSync(file, formatVerdict({ ...verdict, items, tags: { category: prompt % 2 ? "places" : "animals" } }));
}

await inScratch(async (root) => {
  for (let prompt = 0; prompt < BATCHES; prompt++) writePrompt(root, prompt);
  const server = await startServer([root]);
  try {
    // A request would time out before so many batches are read.
    const listed = async (): Promise<number> => (await call<BatchList>(server, "/batches")).total;
    while ((await listed().catch(() => 0)) < BATCHES);
    const board = "/leaderboard?folder=study";
    const rows = [await timed(server, "the judge alone", board), { what: "a deal", ...summary(await answer(server)) }];
    rows.push(await timed(server, `with ${ANSWERS} answers and the goal`, board));
    rows.push(await timed(server, "by sampler", `${board}&by=sampler`));
    rows.push(await timed(server, "by category", `${board}&by=category`));
    rows.push(await timed(server, "where category=animals", `${board}&where=category=animals`));
    rows.push(await timed(server, "the grid", "/leaderboard/grid?folder=study"));
    rows.push(await timed(server, "a cell's pairs", "/leaderboard/pairs?folder=study&source=model-0&rival=model-1"));
    console.table(rows);
    const { prompts, counts } = await call<LeaderboardView>(server, board);
    console.log(
      `${prompts} batches of ${SOURCES} sources, ${counts.judge} judged pairs; ${REQUESTS} requests in each row.`,
    );
  } finally {
    await server.dispose();
  }
});
