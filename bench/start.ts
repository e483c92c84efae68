// From the start of the installed package to the first pair on screen, in a browser that is already open.
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import path from "node:path";
import { chromium, type Browser } from "@playwright/test";
import { writeDemo } from "../lib/runtime/demo/write-demo.ts";
import { installPackage, OUTSIDE_NPM, type Installed } from "../lib/testing/installed.ts";
import { startServer } from "../lib/testing/serve.ts";
import { BROWSER_FLAGS, findBrowser } from "../lib/tooling/browser.mjs";
import { inScratch, millisecondsOf, percentile } from "./support/served.ts";

const RUNS = 5;
const TARGET_MS = 3000;
/** Runs in the page. The buttons are enabled once both images are decoded and shown. */
const WATCH = `
  window.firstPair = new Promise((resolve) => {
    const look = () => document.querySelector("[aria-label=Answer] [aria-disabled=false]") && resolve();
    new MutationObserver(look).observe(document, { childList: true, attributes: true, subtree: true });
    setTimeout(resolve, 60000, "no pair came");
  });
`;

/** Every run is a first one: a new data directory, so no database, hashes or renditions, and an empty browser cache. */
async function timeStart(browser: Browser, { project }: Installed, command: string[]): Promise<[number, number]> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(WATCH);
  const started = performance.now();
  const server = await startServer(["batch"], { command, cwd: project, env: OUTSIDE_NPM });
  try {
    const address = performance.now() - started;
    await page.goto(`${server.url}/review`, { waitUntil: "commit" });
    const failure = await page.evaluate<string | undefined>("firstPair");
    if (failure) throw new Error(failure);
    return [address, performance.now() - started];
  } finally {
    await page.close();
    await server.stop();
    await server.dispose();
  }
}

await inScratch(async (folder) => {
  const packed = path.join(folder, "packed");
  mkdirSync(packed);
  const installed = await installPackage(packed);
  await writeDemo(path.join(installed.project, "batch"));
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
  const commands = {
    "tiebreak serve": [process.execPath, installed.cli, "serve"],
    "npx tiebreak serve": ["npx", "--no", "tiebreak", "serve"],
  };
  try {
    const bare = await millisecondsOf(() => spawnSync(process.execPath, ["-e", "0"]));
    console.log(`Median of ${RUNS} first starts on the demo's batch. A bare Node process takes ${bare.toFixed(0)} ms.`);
    for (const [name, command] of Object.entries(commands)) {
      const runs: [number, number][] = [];
      while (runs.length < RUNS) runs.push(await timeStart(browser, installed, command));
      const [address, pair] = [0, 1].map((at) =>
        percentile(
          runs.map((run) => run[at]!),
          0.5,
        ).toFixed(0),
      );
      console.log(`${name}: address after ${address} ms, first pair after ${pair} ms (target ${TARGET_MS} ms)`);
    }
    console.log(`${availableParallelism()} cores, load ${loadavg()[0]!.toFixed(1)}, Node ${process.versions.node}`);
  } finally {
    await browser.close();
  }
});
