// A team's server after a month: batches of 12 photographs, most of them signed off, and a vote every two seconds.
// Usage: npm run bench month -- [--batches 900] [--votes 12] [--minutes 0]
// `--votes` is for each page that is held open. `--minutes` adds that much mixed use, to see where memory levels off.
import { availableParallelism, loadavg } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import type { Reviewers } from "../lib/api/schemas/reviewers.ts";
import type { Deal } from "../lib/api/schemas/task.ts";
import { startServer, type TestServer } from "../lib/testing/serve.ts";
import { Member } from "./support/member.ts";
import { monthOfWork, REVIEWERS, TODAY, writeMonthBatch } from "./support/month-of-work.ts";
import { LEAD_PAGES, openPage, routesOf } from "./support/open-page.ts";
import { loadPhotographs, PHOTOGRAPHS } from "./support/photographs.ts";
import { millisecondsOf, peakMegabytes, percentile, residentMegabytes, spread } from "./support/served.ts";

const { values } = parseArgs({
  options: {
    batches: { type: "string", default: "900" },
    votes: { type: "string", default: "12" },
    minutes: { type: "string", default: "0" },
  },
  strict: false,
});
const [count, votes, minutes] = [Number(values.batches), Number(values.votes), Number(values.minutes)];
const TARGETS = { ratio: 2, pageMs: 300, megabytes: 500 };
const BEAT_MS = 2000;
/** The pages take turns, so that a slow minute of the machine's falls on all of them. */
const ROUNDS = 3;

const verdictOn = (isMet: boolean): string => (isMet ? "met" : "missed");

/** A reviewer looks for the rest of a beat, and votes. Gives the time of the next deal, which meets the pages' requests. */
async function voteOnBeat(reviewer: Member): Promise<number> {
  const beat = sleep(BEAT_MS);
  const { task } = await reviewer.call<Deal>("POST", "/tasks");
  await Promise.all([beat, ...(task?.images ?? []).map(({ url }) => reviewer.fetch("GET", url))]);
  const vote = task?.kind === "pair" ? { pick: "left" } : { order: [0, 1, 2] };
  if (task) await reviewer.call("POST", `/tasks/${task.id}/vote`, vote);
  return millisecondsOf(() => reviewer.call("POST", "/tasks"));
}

async function measurePages(lead: Member, nextReviewer: () => Member): Promise<void> {
  const pages = [["none", null] as const, ...Object.entries(LEAD_PAGES)];
  const runs = pages.map(([name, page]) => ({ name, page, deals: [] as number[], answers: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { page, deals, answers } of runs) {
      const load = (): Promise<unknown> => Promise.all(routesOf(page ?? {}).map((route) => lead.call("GET", route)));
      answers.push(await millisecondsOf(load));
      const close = page && (await openPage(lead, page));
      for (let vote = 0; vote < votes / ROUNDS; vote++) deals.push(await voteOnBeat(nextReviewer()));
      await close?.();
      answers.push(await millisecondsOf(load));
    }
  }
  const alone = percentile(runs[0]!.deals, 0.5);
  const rows = runs.map(({ name, page, deals, answers }) => {
    const ratio = percentile(deals, 0.5) / alone;
    const ofPage = {
      "× none": Number(ratio.toFixed(1)),
      "page, ms": spread(answers),
      target: verdictOn(ratio <= TARGETS.ratio && percentile(answers, 1) <= TARGETS.pageMs),
    };
    return [name, { "deal, ms": spread(deals), ...(page && ofPage) }];
  });
  console.table(Object.fromEntries(rows));
  console.log(
    `Times are median / p95 / slowest. Targets: the median deal within ${TARGETS.ratio}× of that with no page`,
  );
  console.log(`open, and each page's slowest answer within ${TARGETS.pageMs} ms.`);
}

/** A lead looks over a page of all batches, and then into one batch. */
async function browse(lead: Member, turn: number): Promise<void> {
  const pages = Object.values(LEAD_PAGES);
  const close = await openPage(lead, pages[turn % pages.length]!);
  const { batches } = await lead.call<BatchList>("GET", `/batches?offset=${(turn * 37) % count}&limit=4`);
  const { id } = batches[0]!;
  const thumbnails = batches.flatMap((batch) => batch.thumbnails);
  const views = ["ranking", "goal", "certainty", "signoff", "judge"].map((view) => `/api/v1/batches/${id}/${view}`);
  const asked = ["/", `/batches/${id}`, ...views, ...thumbnails.map((url) => `${url}?size=thumb`), thumbnails[0]!];
  await Promise.all([sleep(2 * BEAT_MS), ...asked.map((address) => lead.fetch("GET", address))]);
  await close();
}

async function measureMemory(server: TestServer, jobs: ((turn: number) => Promise<unknown>)[]): Promise<void> {
  const end = performance.now() + minutes * 60_000;
  const samples: number[] = [];
  const sample = (): Promise<unknown> => sleep(5000).then(() => samples.push(residentMegabytes(server)));
  const repeat = async (job: (turn: number) => Promise<unknown>): Promise<void> => {
    for (let turn = 0; performance.now() < end; turn++) await job(turn);
  };
  await Promise.all([...jobs, sample].map(repeat));
  const fifths = [0, 1, 2, 3, 4].map((fifth) => {
    const own = samples.slice((fifth * samples.length) / 5, ((fifth + 1) * samples.length) / 5);
    return Math.round(percentile(own, 0.5));
  });
  const peak = Math.round(peakMegabytes(server));
  console.log(`Memory in each fifth of ${minutes} minutes of mixed use: ${fifths.join(", ")} MB; at most ${peak} MB.`);
  const isMet = Math.max(...fifths) < TARGETS.megabytes && fifths[4]! <= 1.05 * fifths[2]!;
  console.log(`Target: under ${TARGETS.megabytes} MB, and the last fifth within 5% of the third: ${verdictOn(isMet)}.`);
}

const photographs = await loadPhotographs();
if (!photographs) {
  console.log(`Skipped: there are no photographs in ${PHOTOGRAPHS}.`);
  process.exit();
}
const { batches, data } = await monthOfWork(count, photographs);
const server = await startServer([batches], { data, args: ["--team"] });
try {
  const lead = await Member.signIn(server, "lead");
  const team = await Promise.all(REVIEWERS.map((name) => Member.signIn(server, name)));
  let turns = 0;
  const nextReviewer = (): Member => team[turns++ % team.length]!;
  const { counts } = await lead.call<BatchList>("GET", "/batches");
  const { reviewers } = await lead.call<Reviewers>("GET", "/reviewers");
  console.log(`${count} batches, with ${reviewers.reduce((sum, each) => sum + each.votes, 0)} votes:`, counts);
  if (votes > 0) await measurePages(lead, nextReviewer);
  const arrive = (turn: number): Promise<void> =>
    sleep(10 * BEAT_MS).then(() => writeMonthBatch(path.join(batches, TODAY), count + turn, 30, photographs));
  if (minutes > 0)
    await measureMemory(server, [() => voteOnBeat(nextReviewer()), (turn) => browse(lead, turn), arrive]);
  console.log(`${availableParallelism()} cores, load ${loadavg()[0]!.toFixed(1)} over the last minute`);
} finally {
  await server.dispose();
}
