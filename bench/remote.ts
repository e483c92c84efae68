// A reviewer on a slow line, beside a bare page that preloads the original files.
// Usage: npm run bench remote -- [--pairs 20] [--look 2000]
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { loadavg } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { chromium, type Page } from "@playwright/test";
import sharp, { type Sharp } from "sharp";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import { writePictureBatch } from "../lib/testing/picture-batch.ts";
import { startServer } from "../lib/testing/serve.ts";
import { BROWSER_FLAGS, findBrowser } from "../lib/tooling/browser.mjs";
import { answer, openBareRoom, STOPWATCH, summary } from "./support/key-presses.ts";
import { loadPhotographs, PHOTOGRAPHS } from "./support/photographs.ts";
import { call, inScratch } from "./support/served.ts";

const { values } = parseArgs({
  options: { pairs: { type: "string", default: "20" }, look: { type: "string", default: "2000" } },
  strict: false,
});
const [pairs, lookMs] = [Number(values.pairs), Number(values.look)];
const LINE = { offline: false, latency: 60, downloadThroughput: 20e6 / 8, uploadThroughput: 20e6 / 8 };
/** As image generators save them. */
const KINDS: Record<string, (photo: Sharp) => Sharp> = {
  png: (photo) => photo.resize(1024, 1024).png({ adaptiveFiltering: true }),
  jpg: (photo) => photo.resize(2048, 2048).jpeg({ quality: 92 }),
};

/** A first visit with an empty cache, and then `pairs` answers. */
async function sit(
  profile: string,
  density: number,
  open: (page: Page) => Promise<unknown>,
): Promise<Record<string, number>> {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser(),
    args: BROWSER_FLAGS,
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: density,
  });
  try {
    const page = context.pages()[0]!;
    const devtools = await context.newCDPSession(page);
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", LINE);
    const images = new Set<string>();
    const received = { images: 0, count: 0, other: 0 };
    devtools.on(
      "Network.responseReceived",
      ({ requestId, response }) => /^image\/(png|jpeg|webp)/.test(response.mimeType) && images.add(requestId),
    );
    devtools.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
      received[images.has(requestId) ? "images" : "other"] += encodedDataLength;
      if (images.has(requestId) && encodedDataLength > 0) received.count++;
    });
    await page.addInitScript(STOPWATCH);
    await open(page);
    const first = Math.round(await page.evaluate<number>("firstReady"));
    const { "p50 ms": p50, "p95 ms": p95 } = summary(await answer(page, pairs, lookMs));
    return {
      "first pair ms": first,
      "p50 ms": p50!,
      "p95 ms": p95!,
      "kB an image": Math.round((received.images + received.other) / received.count / 1000),
      "other kB": Math.round(received.other / 1000),
    };
  } finally {
    await context.close();
  }
}

async function compare(scratch: string, extension: string, density: number): Promise<Record<string, object>> {
  const names = readdirSync(PHOTOGRAPHS);
  // As many as make enough pairs, with those dealt ahead. Turning the photographs makes more.
  const photos = Array.from({ length: Math.ceil(Math.sqrt(2 * (pairs + 2))) + 1 }, (_, at) =>
    sharp(path.join(PHOTOGRAPHS, names[at % names.length]!)).rotate(90 * Math.floor(at / names.length)),
  );
  const files = await Promise.all(photos.map((photo) => KINDS[extension]!(photo).toBuffer()));
  writePictureBatch(
    path.join(scratch, "batch"),
    Object.fromEntries(files.map((file, at) => [`${at}.${extension}`, file])),
  );
  const server = await startServer([path.join(scratch, "batch")]);
  const bare = createServer(({ url }, response) => {
    const file = files[Number(url!.slice(1)) % files.length];
    response
      .writeHead(200, { "Content-Type": file ? `image/${extension.replace("jpg", "jpeg")}` : "text/html" })
      .end(file);
  });
  try {
    await once(bare.listen(0, "127.0.0.1"), "listening");
    const origin = `http://127.0.0.1:${(bare.address() as AddressInfo).port}`;
    const batch = (await call<BatchList>(server, "/batches")).batches[0]!.id;
    // A server that people use has loaded its pages. The images are still cold.
    await (await fetch(`${server.url}/review`)).text();
    const urls = Array.from({ length: 2 * pairs + 4 }, (_, at) => `${origin}/${at}`);
    const name = `${extension}, density ${density}`;
    return {
      [name]: await sit(path.join(scratch, "room"), density, (page) =>
        page.goto(`${server.url}/batches/${batch}/review`, { waitUntil: "commit" }),
      ),
      [`${name}, bare`]: await sit(path.join(scratch, "bare"), density, (page) => openBareRoom(page, origin, urls)),
    };
  } finally {
    bare.close();
    await server.dispose();
  }
}

if (await loadPhotographs()) {
  const rows = {};
  for (const extension of Object.keys(KINDS))
    for (const density of [1, 2])
      await inScratch(async (scratch) => void Object.assign(rows, await compare(scratch, extension, density)));
  console.log(`20 Mbit/s, 60 ms, ${pairs} pairs with ${lookMs} ms looks, load ${loadavg()[1]!.toFixed(1)}`);
  console.table(rows);
} else console.log("Skipped: ../shared/data/images/photos is absent.");
