import { chmodSync, cpSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { sha256 } from "../lib/contract/digest.ts";
import { rank } from "../lib/ranking/report.ts";
import { filesUnder } from "../lib/testing/batch.ts";
import { readJsonLines, tiebreak } from "../lib/testing/cli.ts";
import { hasShared, shared } from "../lib/testing/scratch.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { Room } from "./support/room.ts";

const outsideWork = (folder: string) =>
  Object.entries(filesUnder(folder)).filter(([file]) => !file.startsWith(`artwright${path.sep}`));
const figures = (rows) =>
  rows.map(({ rank, strength, wins, losses, ties, close_to_next }) => [
    rank,
    strength,
    wins,
    losses,
    ties,
    close_to_next,
  ]);

/** A reviewer of steady if arbitrary taste, who cannot see the names: the image whose bytes hash lower is the better. */
async function byTaste(page: Page, sources: string[]) {
  const fetched = await Promise.all(sources.map((source) => page.request.get(new URL(source, page.url()).href)));
  const marks = await Promise.all(fetched.map(async (response) => sha256(await response.body())));
  const keys = marks.toSorted().map((mark) => String(marks.indexOf(mark) + 1));
  return keys.slice(0, -1);
}

async function signOffAndDownload(page: Page) {
  await page.getByRole("link", { name: "Go to sign-off" }).click();
  const signOff = page.getByRole("button", { name: "Sign off", exact: true });
  await expect(signOff).toBeVisible();
  // In a dead heat the lead must choose.
  for (const choice of (await page.getByRole("radio").all()).slice(0, 1)) await choice.check();
  await expectAccessible(page);
  await signOff.click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download verdict.json" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("verdict.json");
  return readFileSync(await download.path(), "utf8");
}

async function expectFinal(folder: string, downloaded: string) {
  const work = path.join(folder, "artwright");
  expect(downloaded).toBe(readFileSync(path.join(work, "verdict.json"), "utf8"));
  const verdict = JSON.parse(downloaded);
  expect(verdict).toMatchObject({ status: "final", abstained: [], review: { signoff: { result: "accepted" } } });
  expect((await tiebreak(folder, "verdict", "validate", ".")).json).toMatchObject({ valid: true, problems: [] });

  // The judge's own tool takes every row for a look.
  const looks = readJsonLines(work, "matches.jsonl").map(({ review, ...look }) => look);
  const plain = rank(readJsonLines(work, "pairs.jsonl"), looks).ranking;
  expect(figures(plain)).toEqual(figures(verdict.ranking));
  expect(plain.map((row) => row.sha256)).toEqual(
    verdict.ranking.map(({ file }) => sha256(readFileSync(path.join(folder, file)))),
  );
}

test("the demo goes from abstained pair, through its cycle, to a downloaded verdict", async ({ page, demo }) => {
  const { batches } = await (await page.request.get(`${demo.url}/api/v1/batches`)).json();
  const batch = batches.find(({ openCycles }) => openCycles > 0);
  const folder = demo.folders.find((folder) => path.basename(folder) === path.basename(batch.name))!;
  const before = outsideWork(folder);
  const room = new Room(page);

  await page.goto(demo.url);
  const review = page.getByRole("link", { name: `Settle the winner: ${batch.name}` });
  await expect(review).toBeVisible();
  await expectAccessible(page);
  await review.click();
  const first = await room.ready();
  await expect(page.getByText(batch.brief)).toBeVisible();
  await expectAccessible(page);

  // A slip by click, taken back by key.
  await room.choices.filter({ hasText: "Both bad" }).click();
  await expect.poll(() => room.sources()).not.toEqual(first);
  expect(await room.press("u")).toEqual(first);

  const asked = await room.answerAll((sources) => byTaste(page, sources));
  expect(asked.pairs).toBeGreaterThanOrEqual(batch.openPairs);
  expect(asked.cycles).toBeGreaterThan(0);
  await expectAccessible(page);
  const actions = readJsonLines(folder, "artwright", "matches.jsonl").flatMap(({ review }) => review?.action ?? []);
  expect(actions).toEqual(["rule", "withdraw", ...Array(asked.pairs + 3 * asked.cycles).fill("rule")]);

  const downloaded = await signOffAndDownload(page);
  await expectFinal(folder, downloaded);
  expect(outsideWork(folder)).toEqual(before);

  await page.getByRole("link", { name: "Ranking", exact: true }).click();
  await expect(page.getByText(path.basename(JSON.parse(downloaded).ranking[0].file)).first()).toBeVisible();
  await expectAccessible(page);
});

for (const [name, abstained] of [
  ["ocean", 1],
  ["websites", 32],
] as const) {
  test(`the ${name} batch is settled and signed off`, async ({ page, scratch, serve }) => {
    test.skip(!hasShared, "needs the batches in ../shared");
    test.slow();
    const folder = path.join(scratch, name);
    cpSync(path.join(shared, "batches", name), folder, { recursive: true });
    for (const entry of ["", ...readdirSync(folder, { recursive: true, encoding: "utf8" })])
      chmodSync(path.join(folder, entry), 0o755);
    const before = outsideWork(folder);

    const room = new Room(page);
    await room.open((await serve([scratch])).url);
    const asked = await room.answerAll((sources) => byTaste(page, sources));
    expect(asked.pairs).toBeGreaterThanOrEqual(abstained);

    await expectFinal(folder, await signOffAndDownload(page));
    expect(outsideWork(folder)).toEqual(before);
  });
}
