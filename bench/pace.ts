// Key press to the next pair painted, and memory over a long sitting, in a real browser against the built server.
// Usage: npx tsx bench/pace.ts [--pairs 500] [--look 600] [--density 1]
import { execFileSync } from "node:child_process";
import { availableParallelism, loadavg } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { chromium, type Browser, type Page } from "@playwright/test";
import sharp from "sharp";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import { writePictureBatch } from "../lib/testing/picture-batch.ts";
import { startServer } from "../lib/testing/serve.ts";
import { BROWSER_FLAGS, findBrowser } from "../lib/tooling/browser.mjs";
import { answer, openBareRoom, STOPWATCH, summary, type Press } from "./support/key-presses.ts";
import { call, inScratch } from "./support/served.ts";

const SIDE = 2048;
const STRETCHES = 5;
const BARE_PAIRS = 60;
/** The first pairs meet an empty cache of renditions, and get the look of someone who has just sat down. */
const COLD = { pairs: 12, lookMs: 2000 };

const { values } = parseArgs({
  options: {
    pairs: { type: "string", default: "500" },
    look: { type: "string", default: "600" },
    density: { type: "string", default: "1" },
  },
});
const [pairs, lookMs, density] = [Number(values.pairs), Number(values.look), Number(values.density)];

/** Soft colour under grain, which costs what a photograph does to encode and decode. */
async function photograph(): Promise<Buffer> {
  const grain = (side: number, sigma: number): ReturnType<typeof sharp> =>
    sharp({
      create: {
        width: side,
        height: side,
        channels: 3,
        background: "grey",
        noise: { type: "gaussian", mean: 128, sigma },
      },
    });
  const colour = sharp(await grain(12, 60).png().toBuffer()).resize(SIDE);
  const fine = await grain(SIDE / 4, 10)
    .png()
    .toBuffer();
  return colour
    .composite([{ input: fine, tile: true, blend: "overlay" }])
    .jpeg({ quality: 92 })
    .toBuffer();
}

async function memory(browser: Browser, page: Page): Promise<Record<string, number>> {
  const [tab, whole] = await Promise.all([page.context().newCDPSession(page), browser.newBrowserCDPSession()]);
  await tab.send("HeapProfiler.collectGarbage");
  const { usedSize } = await tab.send("Runtime.getHeapUsage");
  const { nodes } = await tab.send("Memory.getDOMCounters");
  const { processInfo } = await whole.send("SystemInfo.getProcessInfo");
  await Promise.all([tab.detach(), whole.detach()]);
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" }).trim().split(/\s+/);
  const resident = Math.max(...kibibytes.map(Number));
  return { "heap MiB": Number((usedSize / 2 ** 20).toFixed(1)), nodes, "renderer MiB": Math.round(resident / 1024) };
}

await inScratch(async (scratch) => {
  const files: Record<string, Buffer> = {};
  for (let count = 0; (count * (count - 1)) / 2 <= pairs + COLD.pairs; count++)
    files[`${count}.jpg`] = await photograph();
  const { images } = writePictureBatch(path.join(scratch, "batch"), files);
  const server = await startServer([path.join(scratch, "batch")]);
  // A profile on disk, as people have: a private window would keep its HTTP cache in memory.
  const context = await chromium.launchPersistentContext(path.join(scratch, "profile"), {
    executablePath: findBrowser(),
    args: BROWSER_FLAGS,
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: density,
  });
  try {
    const [browser, page] = [context.browser()!, context.pages()[0]!];
    const batch = (await call<BatchList>(server, "/batches")).batches[0]!.id;
    await page.addInitScript(STOPWATCH);
    await page.goto(`${server.url}/batches/${batch}/review`);
    const rows = { [`cold, ${COLD.lookMs} ms looks`]: summary(await answer(page, COLD.pairs, COLD.lookMs)) };
    const urls = images.map(({ sha256 }) => `${server.url}/api/v1/batches/${batch}/images/${sha256}?size=original`);
    for (const url of urls) await (await fetch(url)).arrayBuffer();

    const all: Press[] = [];
    for (let stretch = 0; stretch < STRETCHES; stretch++) {
      const presses = await answer(page, pairs / STRETCHES, lookMs);
      rows[`pairs ${all.length + 1} to ${all.push(...presses)}`] = {
        ...summary(presses),
        ...(await memory(browser, page)),
      };
    }
    await openBareRoom(page, server.url, urls);
    const bare = await answer(page, BARE_PAIRS, lookMs);
    console.log(`${images.length} images of ${SIDE} px, ${lookMs} ms looks, Chromium ${browser.version()}`);
    console.log(`${availableParallelism()} cores, load ${loadavg()[1]!.toFixed(1)} over the last five minutes`);
    console.table({
      ...rows,
      [`all ${all.length}`]: summary(all),
      "those preloaded": summary(all.filter(({ preloaded }) => preloaded)),
      "a bare page": summary(bare.map((press) => ({ ...press, preloaded: true }))),
    });
  } finally {
    await context.close();
    await server.dispose();
  }
});
