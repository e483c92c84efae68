import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { percentile } from "./served.ts";

/**
 * Runs in the page. Element Timing gives the moment that the frame with an image was presented, which is after its
 * decoding and rasterising; an animation frame's callback would come before both. `firstReady` is when an answer
 * first counts, from the start of the navigation.
 */
export const STOPWATCH = `
  let pressedAt, preloaded, painted = 0, report;
  addEventListener("keydown", (event) => {
    pressedAt = event.timeStamp;
    preloaded = document.querySelector("[aria-label=Images] > [style*=background-image]") !== null;
    painted = 0;
  }, true);
  new MutationObserver(() => {
    for (const image of document.querySelectorAll("figure img:not([elementtiming])")) image.setAttribute("elementtiming", "pane");
  }).observe(document, { childList: true, subtree: true });
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) if (++painted === 2) report?.({ ms: entry.renderTime - pressedAt, preloaded });
  }).observe({ type: "element" });
  window.firstReady = new Promise((resolve) => {
    new MutationObserver((_changes, observer) => {
      if (!document.querySelector("[aria-label=Answer] [aria-disabled=false]")) return;
      resolve(performance.now());
      observer.disconnect();
    }).observe(document, { attributes: true, childList: true, subtree: true });
  });
  window.expectPaint = () => { window.nextPaint = new Promise((resolve) => (report = resolve)); };
`;

export interface Press {
  ms: number;
  /** The next pair had arrived by then. */
  preloaded: boolean;
}

/** Runs in the page. */
const BARE_ROOM = `async (urls) => {
  document.body.innerHTML = '<figure style="display: flex; margin: 0"></figure><p aria-label="Answer"><button>Next';
  let next, shown = 0;
  async function prepare() {
    document.querySelector("button").ariaDisabled = "true";
    next = [0, 1].map(() => Object.assign(new Image(), { src: urls[shown++ % urls.length], style: "width: 50%" }));
    await Promise.all(next.map((image) => image.decode()));
    document.querySelector("button").ariaDisabled = "false";
  }
  addEventListener("keydown", () => {
    document.querySelector("figure").replaceChildren(...next);
    setTimeout(prepare, 100);
  });
  await prepare();
}`;

/** The baseline: a page that does nothing at a key press but swap two decoded images. They must be of its own origin. */
export async function openBareRoom(page: Page, origin: string, urls: string[]): Promise<void> {
  await page.goto(`${origin}/robots.txt`);
  await page.evaluate(`(${BARE_ROOM})(${JSON.stringify(urls)})`);
}

export async function answer(page: Page, count: number, look: number): Promise<Press[]> {
  const presses: Press[] = [];
  while (presses.length < count) {
    await page.locator("[aria-label=Answer] [aria-disabled=false]").first().waitFor();
    await page.evaluate("expectPaint()");
    await sleep(look);
    // Ties close no cycle, so every task is a pair.
    await page.keyboard.press("e");
    presses.push(await page.evaluate<Press>("nextPaint"));
  }
  return presses;
}

export function summary(presses: Press[]): Record<string, number> {
  const times = presses.map(({ ms }) => ms);
  const at = (share: number): number => Math.round(percentile(times, share));
  const late = presses.filter(({ preloaded }) => !preloaded).length;
  return { "p50 ms": at(0.5), "p95 ms": at(0.95), "worst ms": at(1), "not preloaded": late };
}
