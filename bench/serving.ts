// One large batch, served: the first page, memory, stalls during refits, and a ruling reaching an open page.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import { startServer, type TestServer } from "../lib/testing/serve.ts";
import { BROWSER_FLAGS, findBrowser } from "../lib/tooling/browser.mjs";
import type { GoalProgress } from "../lib/triage/stop-signal.ts";
import { writeLargeBatch } from "./support/large-batch.ts";
import { call, inScratch, millisecondsOf, peakMegabytes, spread, takeTask, voteOn } from "./support/served.ts";

const RULINGS = 40;

/** How long a trivial request takes while some work goes on. */
async function healthDuring(server: TestServer, work: () => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  let isWorking = true;
  const working = work().finally(() => (isWorking = false));
  for (; isWorking; await sleep(10)) times.push(await millisecondsOf(() => call(server, "/health")));
  await working;
  return times;
}

/** Runs in the page. `nextCount` gives the time of the frame after the ranking's number of abstained pairs changes. */
const WATCH = `{
  const heading = [...document.querySelectorAll("h2")].find(({ textContent }) => textContent === "Left open by the judge");
  window.nextCount = new Promise((resolve) => {
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    new MutationObserver(painted).observe(heading.parentElement, { characterData: true, childList: true, subtree: true });
    setTimeout(resolve, 20000, Infinity);
  });
  undefined;
}`;

/** From sending a vote until an open ranking shows it. The rulings come about a second apart. */
async function rulingToPage(server: TestServer, batch: string, page: Page): Promise<number[]> {
  const abstained = async (): Promise<number> =>
    (await call<GoalProgress>(server, `/batches/${batch}/progress`)).openPairs;
  const times: number[] = [];
  while (times.length < RULINGS) {
    const task = await takeTask(server, batch);
    const before = await abstained();
    await sleep(1000);
    await page.evaluate(WATCH);
    const started = Date.now();
    await voteOn(server, task);
    // A cycle, or a pair that never met, leaves the number as it was.
    const shown = page.evaluate<number>("nextCount");
    await Promise.race([shown, sleep(1000)]);
    if ((await abstained()) < before) times.push((await shown) - started);
    else shown.catch(() => undefined);
  }
  return times;
}

async function measure(root: string, images: number, page: Page): Promise<object> {
  writeLargeBatch(root, { images, pairs: 10 * images });
  const server = await startServer([root]);
  try {
    const { id } = (await call<BatchList>(server, "/batches")).batches[0]!;
    await server.stop();
    const starting = await millisecondsOf(() => server.start());
    const firstPage = await millisecondsOf(async () => {
      await page.goto(`${server.url}/batches/${id}?statistics=1`);
      await page
        .getByText(/image-\d+\.png/)
        .first()
        .waitFor();
    });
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
      "start, ms": Math.round(starting),
      "then the first page, ms": Math.round(firstPage),
      "ruling to page, ms": spread(toPage),
      "health at rest, ms": spread(atRest),
      "health under votes, ms": spread(refitting),
      "most memory, MB": Math.round(peakMegabytes(server)),
    };
  } finally {
    await server.dispose();
  }
}

const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
const page = await browser.newPage();
const rows: object[] = [];
try {
  for (const images of [1000, 10_000])
    await inScratch(async (root) => void rows.push(await measure(root, images, page)));
} finally {
  await browser.close();
}
console.table(rows);
console.log("Ten pairs to an image; times are median / p95 / slowest. Targets: a ruling on the page within 300 ms at");
console.log("1,000 images; the first page within 5,000 ms and at most 700 MB at 10,000.");
