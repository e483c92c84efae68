// Usage: npm run bench views
// The lead's views at 1,000 and 10,000 images: what each route costs, and how the ranking scrolls in a real browser.
import path from "node:path";
import { chromium } from "@playwright/test";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import { startServer, type TestServer } from "../lib/testing/serve.ts";
import { BROWSER_FLAGS, findBrowser } from "../lib/tooling/browser.mjs";
import { writeLargeBatch } from "./support/large-batch.ts";
import { call, inScratch, percentile } from "./support/served.ts";

const PAIRS_PER_IMAGE = 5;

/** Runs in the page: the time of each of 200 frames, at 60 px a frame from the middle of the list. */
const SCROLL = `(async () => {
  const nextFrame = () => new Promise(requestAnimationFrame);
  scrollTo(0, document.body.scrollHeight / 2);
  const frames = [];
  for (let last = await nextFrame(); frames.length < 200; ) {
    scrollBy(0, 60);
    const now = await nextFrame();
    frames.push(now - last);
    last = now;
  }
  return frames;
})()`;

async function firstAnswer(server: TestServer, route: string): Promise<string> {
  const started = performance.now();
  const bytes = JSON.stringify(await call(server, route)).length;
  return `${Math.round(performance.now() - started)} ms, ${Math.ceil(bytes / 1000)} kB`;
}

async function scrolling(url: string): Promise<Record<string, string | number>> {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.getByText("% best").first().waitFor({ state: "attached" });
    const frames = await page.evaluate<number[]>(SCROLL);
    return {
      "frame, median and p95": [0.5, 0.95].map((share) => `${Math.round(percentile(frames, share))} ms`).join(", "),
      "rows in the page": await page.getByRole("list", { name: "Ranking" }).getByRole("listitem").count(),
    };
  } finally {
    await browser.close();
  }
}

for (const images of [1000, 10_000]) {
  await inScratch(async (folder) => {
    writeLargeBatch(path.join(folder, "batch"), { images, pairs: PAIRS_PER_IMAGE * images });
    const server = await startServer([folder]);
    try {
      const base = `/batches/${(await call<BatchList>(server, "/batches")).batches[0]!.id}`;
      const figures: Record<string, string> = {};
      for (const view of ["ranking", "matrix", "cycles", "judge", "certainty"]) {
        figures[view] = await firstAnswer(server, `${base}/${view}`);
      }
      console.log(`${images} images`, { ...figures, ...(await scrolling(server.url + base)) });
    } finally {
      await server.dispose();
    }
  });
}
