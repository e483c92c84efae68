// One large batch, served: the first page, memory, stalls during refits, and a ruling reaching an open page.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import type { Ranking } from "../lib/api/schemas/ranking.ts";
import { startServer, type TestServer } from "../lib/testing/serve.ts";
import { BROWSER_FLAGS, findBrowser } from "../lib/tooling/browser.mjs";
import { writeLargeBatch } from "./support/large-batch.ts";
import { call, inScratch, millisecondsOf, percentile, residentMegabytes, takeTask, voteOn } from "./support/served.ts";

const RULINGS = 20;

function spread(times: number[]): string {
  return [0.5, 0.95, 1].map((share) => Math.round(percentile(times, share))).join(" / ");
}

/** How long a trivial request takes while some work goes on. */
async function healthDuring(server: TestServer, work: () => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  let isWorking = true;
  const working = work().finally(() => (isWorking = false));
  for (; isWorking; await sleep(10)) times.push(await millisecondsOf(() => call(server, "/health")));
  await working;
  return times;
}

/** From sending a vote until the page shows the new number of open pairs. */
async function rulingToPage(server: TestServer, batch: string, page: Page): Promise<number[]> {
  const shows = (count: number): string => `/\\b${count}\\b/.test(document.body.innerText.replaceAll(",", ""))`;
  const times: number[] = [];
  for (let tries = 0; times.length < RULINGS && tries < 5 * RULINGS; tries++) {
    const task = await takeTask(server, batch);
    const { abstained } = await call<Ranking>(server, `/batches/${batch}/ranking`);
    await sleep(1000);
    const isTelling = !(await page.evaluate(shows(abstained.length - 1)));
    const started = performance.now();
    const shown = page.waitForFunction(shows(abstained.length - 1), null, { timeout: 5000 }).then(
      () => performance.now() - started,
      () => Infinity,
    );
    await voteOn(server, task);
    const time = await shown;
    const after = await call<Ranking>(server, `/batches/${batch}/ranking`);
    // A cycle, or a pair that never met, leaves the number as it was.
    if (isTelling && after.abstained.length < abstained.length) times.push(time);
  }
  return times;
}

async function measure(root: string, images: number, page: Page): Promise<object> {
  writeLargeBatch(root, { images, pairs: 10 * images });
  const server = await startServer([root]);
  let memory = 0;
  let gauge: NodeJS.Timeout | undefined;
  try {
    const { id } = (await call<BatchList>(server, "/batches")).batches[0]!;
    await server.stop();
    const firstPage = await millisecondsOf(async () => {
      await server.start();
      await page.goto(`${server.url}/batches/${id}`);
      await page
        .getByText(/image-\d+\.png/)
        .first()
        .waitFor();
    });
    gauge = setInterval(() => (memory = Math.max(memory, residentMegabytes(server))), 500);
    const toPage = await rulingToPage(server, id, page);
    await page.goto("about:blank");
    await sleep(3000);
    const atRest = await healthDuring(server, () => sleep(3000));
    const refitting = await healthDuring(server, async () => {
      for (let vote = 0; vote < RULINGS; vote++)
        await voteOn(server, await takeTask(server, id)).then(() => sleep(500));
    });
    return {
      images,
      "start to first page, ms": Math.round(firstPage),
      "ruling to page, ms": spread(toPage),
      "health at rest, ms": spread(atRest),
      "health under votes, ms": spread(refitting),
      "most memory, MB": Math.round(memory),
    };
  } finally {
    clearInterval(gauge);
    await server.dispose();
  }
}

const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
const page = await browser.newPage();
const rows: object[] = [];
try {
  for (const images of [100, 1000, 10_000])
    await inScratch(async (root) => void rows.push(await measure(root, images, page)));
} finally {
  await browser.close();
}
console.table(rows);
console.log("Ten pairs to an image; times are median / p95 / slowest. Targets: a ruling on the page within 300 ms at");
console.log("1,000 images; the first page within 5,000 ms and at most 700 MB at 10,000.");
