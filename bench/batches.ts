// Thousands of small batches under one root. Usage: npm run bench batches -- [--batches 10000]
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import { startServer, type TestServer } from "../lib/testing/serve.ts";
import { writeLargeBatch } from "./support/large-batch.ts";
import { call, inScratch, millisecondsOf, percentile, residentMegabytes } from "./support/served.ts";

const { values } = parseArgs({ options: { batches: { type: "string", default: "10000" } }, strict: false });
const IDLE_MS = 10_000;

function writeNumbered(root: string, number: number): void {
  const day = `day-${Math.floor(number / 30)}`;
  writeLargeBatch(path.join(root, day, `batch-${number}`), { images: 12, pairs: 66, seed: number + 1 });
}

async function slowestOf(work: () => unknown): Promise<number> {
  const times: number[] = [];
  while (times.length < 10) times.push(await millisecondsOf(work));
  return Math.round(percentile(times, 1));
}

/** Linux only, like the count of watches. Its clock ticks 100 times a second. */
function cpuMilliseconds({ pid }: TestServer): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ");
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

async function idleCost(server: TestServer): Promise<object> {
  if (process.platform !== "linux") return {};
  const before = cpuMilliseconds(server);
  await sleep(IDLE_MS);
  const details = readdirSync(`/proc/${server.pid}/fdinfo`).map((fd) =>
    readFileSync(`/proc/${server.pid}/fdinfo/${fd}`),
  );
  return {
    "idle, % of a core": Math.round((100 * (cpuMilliseconds(server) - before)) / IDLE_MS),
    "file watches": details.join("").split("inotify wd").length - 1,
  };
}

async function measure(root: string, count: number): Promise<object> {
  for (let number = 0; number < count; number++) writeNumbered(root, number);
  const server = await startServer([root]);
  const list = async (): Promise<number> => (await call<BatchList>(server, "/batches")).batches.length;
  try {
    // A request would time out before so many batches are read.
    const indexing = await millisecondsOf(async () => {
      while ((await list().catch(() => 0)) < count);
    });
    await server.stop();
    const restart = await millisecondsOf(() => server.start().then(list));
    const figures = {
      batches: count,
      "first index, s": Math.round(indexing / 1000),
      "restart to list, ms": Math.round(restart),
      "list, ms": await slowestOf(list),
      "next task, ms": await slowestOf(() => call(server, "/tasks", {})),
      ...(await idleCost(server)),
      "memory, MB": Math.round(residentMegabytes(server)),
    };
    writeNumbered(root, count);
    const noticed = await millisecondsOf(async () => {
      while ((await list()) === count) await sleep(100);
    });
    return { ...figures, "new batch listed, ms": Math.round(noticed) };
  } finally {
    await server.dispose();
  }
}

const rows: object[] = [];
for (const count of [100, Number(values.batches)])
  await inScratch(async (root) => void rows.push(await measure(root, count)));
console.table(rows);
console.log("The list and the next task are the slowest of ten. Target: 1,000 ms each; a new batch within 2,000 ms.");
