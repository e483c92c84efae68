// A team on one batch, each signed in with a cookie, listening for events and voting once a second.
// Usage: npx tsx bench/team.ts [--reviewers 50] [--seconds 30]
import { availableParallelism, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { NewLink } from "../lib/api/schemas/account.ts";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import type { Deal } from "../lib/api/schemas/task.ts";
import type { Vote } from "../lib/contract/vote.ts";
import type { Rule } from "../lib/review/tasks/rule.ts";
import { hasPostgres, startPostgres } from "../lib/testing/postgres.ts";
import { startServer } from "../lib/testing/serve.ts";
import { writeLargeBatch } from "./support/large-batch.ts";
import { Member } from "./support/member.ts";
import { inScratch, millisecondsOf, percentile, spread } from "./support/served.ts";
import { checkVotes } from "./support/team-check.ts";

const { values } = parseArgs({
  options: {
    reviewers: { type: "string", default: "50" },
    seconds: { type: "string", default: "30" },
  },
  strict: false,
});
const [size, seconds] = [Number(values.reviewers), Number(values.seconds)];
const TARGET_MS = 150;
const IMAGES = 300;

interface Run {
  votes: number[];
  deals: number[];
  errors: string[];
  acknowledged: Map<string, Vote>;
}

/** Votes on the beat, and then fetches the next task, as someone does who looks for a second. */
async function review(member: Member, batch: string, firstBeat: number, run: Run): Promise<void> {
  for (let beat = 0; beat < seconds; beat++) {
    try {
      const asked = performance.now();
      const { task } = await member.call<Deal>("POST", `/batches/${batch}/tasks`);
      run.deals.push(performance.now() - asked);
      if (!task) throw new Error("no task was dealt");
      await Promise.all(task.images.map(({ url }) => member.fetch("GET", url)));
      await sleep(Math.max(0, firstBeat + beat * 1000 - performance.now()));
      const vote: Vote = task.kind === "pair" ? { pick: "left" } : { order: [0, 1, 2] };
      run.votes.push(await millisecondsOf(() => member.call("POST", `/tasks/${task.id}/vote`, vote)));
      run.acknowledged.set(task.id, vote);
    } catch (error) {
      run.errors.push(String(error));
    }
  }
}

interface Terms {
  /** The time over which the reviewers' beats are spread. */
  spreadMs?: number;
  rule?: Rule;
  database?: string;
}

async function measure(root: string, { spreadMs = 1000, rule = "one", database }: Terms): Promise<object> {
  // A quarter of the pairs are abstained, so there are more questions than votes.
  const { workDir, images } = writeLargeBatch(root, { images: IMAGES, pairs: Math.max(1000, 5 * size * seconds) });
  const server = await startServer([root], { args: ["--team"], env: database ? { DATABASE_URL: database } : {} });
  try {
    const lead = await Member.join(server, server.output, "lead");
    await lead.call("PATCH", "/defaults", { reviewers: "everyone", rule, goal: { kind: "everything" } });
    const { id } = (await lead.call<BatchList>("GET", "/batches")).batches[0]!;
    for (const { sha256 } of images) await lead.fetch("GET", `/api/v1/batches/${id}/images/${sha256}`);
    const members: Member[] = [];
    while (members.length < size) {
      members.push(
        await Member.join(server, (await lead.call<NewLink>("POST", "/invitations")).url, `r${members.length}`),
      );
    }
    for (const member of members) member.listen();

    const run: Run = { votes: [], deals: [], errors: [], acknowledged: new Map() };
    const start = performance.now() + 2000;
    await Promise.all(members.map((member, index) => review(member, id, start + (index * spreadMs) / size, run)));
    const elapsed = Math.max(seconds, (performance.now() - start) / 1000);
    await server.stop();
    const faults = await checkVotes({ dataDir: server.data, database, workDir, batchId: id, rule }, run.acknowledged);
    for (const error of new Set(run.errors)) console.error(error);
    if (run.errors.length + faults.lost + faults["over-dealt"] > 0) process.exitCode = 1;
    return {
      votes: run.votes.length,
      "a second": Number((run.votes.length / elapsed).toFixed(1)),
      errors: run.errors.length,
      ...faults,
      "vote, ms": spread(run.votes),
      "deal, ms": spread(run.deals),
      target: percentile(run.votes, 0.95) <= TARGET_MS ? "met" : "missed",
    };
  } finally {
    await server.dispose();
  }
}

const rows: Record<string, object> = {};
const addRow = (name: string, terms: Terms): Promise<void> =>
  inScratch(async (root) => void (rows[name] = await measure(root, terms)));
await addRow("one vote a question", {});
await addRow("agreement", { rule: "agreement" });
await addRow("all in the same instant", { spreadMs: 0 });
if (hasPostgres) {
  const postgres = await startPostgres();
  await addRow("on PostgreSQL", { database: postgres.url }).finally(postgres.dispose);
}
console.log(`${size} reviewers, who run on this machine too`);
console.log(`${availableParallelism()} cores, load ${loadavg()[0]!.toFixed(1)} over the last minute`);
console.table(rows);
console.log(`Times are median / p95 / slowest. Target: a vote acknowledged within ${TARGET_MS} ms at p95.`);
