// What dealing costs as a batch grows, against the built server, and what one plan costs.
// Usage: npx tsx bench/dealing.ts [--votes 300]
import { loadavg } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import type { Deal } from "../lib/api/schemas/task.ts";
import { DEFAULT_GOAL } from "../lib/contract/goal.ts";
import { Batch } from "../lib/folder/batch/batch.ts";
import { planBatch } from "../lib/standing/batch-plan.ts";
import { startServer, type TestServer } from "../lib/testing/serve.ts";
import { writeLargeBatch } from "./support/large-batch.ts";
import { call, inScratch, millisecondsOf, percentile, takeTask, voteOn } from "./support/served.ts";

const { values } = parseArgs({ options: { votes: { type: "string", default: "300" } } });
const WARM_UP = 10;
const SERVED = [
  { images: 100, pairs: 1000 },
  { images: 1000, pairs: 10_000 },
  { images: 10_000, pairs: 100_000 },
];
const ROUND_ROBINS = [
  { images: 12, pairs: 66 },
  { images: 141, pairs: 9870 },
];

const tenths = (milliseconds: number): number => Number(milliseconds.toFixed(1));

async function planTime(workDir: string): Promise<number> {
  const batch = await Batch.open(workDir);
  const times = [];
  for (let run = 0; run < 15; run++) times.push(await millisecondsOf(() => planBatch(batch, DEFAULT_GOAL)));
  return percentile(times, 0.5);
}

async function voteAndDeal(server: TestServer, id: string): Promise<{ vote: number; deal: number }> {
  const task = await takeTask(server, id);
  const vote = await millisecondsOf(() => voteOn(server, task));
  return { vote, deal: await millisecondsOf(() => call<Deal>(server, `/batches/${id}/tasks`, {})) };
}

await inScratch(async (scratch) => {
  const plans: Record<string, object> = {};
  for (const size of [...SERVED, ...ROUND_ROBINS]) {
    const root = path.join(scratch, SERVED.includes(size) ? "served" : "planned", `${size.images}`);
    plans[`${size.images} images, ${size.pairs} pairs`] = {
      "plan ms": tenths(await planTime(writeLargeBatch(root, size).workDir)),
    };
  }
  console.table(plans);

  const server = await startServer([path.join(scratch, "served")]);
  try {
    const rows: Record<string, object> = {};
    let before = NaN;
    for (const { images, pairs } of SERVED) {
      let id: string | undefined;
      while (!id) id = (await call<BatchList>(server, "/batches")).batches.find(({ name }) => name === `${images}`)?.id;
      const rounds = [];
      for (let round = 0; round < WARM_UP + Number(values.votes); round++) rounds.push(await voteAndDeal(server, id));
      const timed = rounds.slice(WARM_UP);
      const spread = (times: number[]): string =>
        [0.5, 0.95].map((share) => tenths(percentile(times, share))).join(" / ");
      const both = percentile(
        timed.map(({ vote, deal }) => vote + deal),
        0.5,
      );
      rows[`${images} images, ${pairs} pairs`] = {
        "vote, ms": spread(timed.map(({ vote }) => vote)),
        "deal, ms": spread(timed.map(({ deal }) => deal)),
        "both, median": tenths(both),
        ...(before > 0 && { "over a tenth of the size": Number((both / before).toFixed(2)) }),
      };
      before = both;
    }
    console.table(rows);
    console.log(`Times are median / p95. Load average: ${loadavg()[0]!.toFixed(1)}`);
  } finally {
    await server.dispose();
  }
});
