import { rmSync } from "node:fs";
import path from "node:path";
import { apiClient } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { everyPair } from "../lib/testing/games.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

async function open(server) {
  const api = apiClient(server.url);
  const [{ id }] = (await api.get("/batches")).batches;
  return { api, id, base: `${server.url}/batches/${id}` };
}

const ladder = (size) => everyPair(size).map((pair) => [...pair, "a"]);
const heading = (page, name) => page.getByRole("heading", { name });

test("every view passes axe and fits the window, wide in light and at 360 px in dark", async ({ page, demo }) => {
  const { api, id, base } = await open(demo.server);
  const { ranking } = await api.ranking(id);
  const [first, second, last] = [ranking[0], ranking[1], ranking.at(-1)];
  for (const { image } of [second, last]) await api.raw("GET", image);
  await api.call("PUT", `/batches/${id}/pairs/${last.sha256}/${second.sha256}/ruling`, { pick: "left" });
  const views = {
    [base]: page.getByRole("list", { name: "Ranking" }),
    [`${base}?statistics=1`]: page.getByText(/would be first if these had gone the other way/),
    [`${base}/matrix`]: page.getByRole("link", { name: /against the judge/ }).first(),
    [`${base}/matrix/${first.sha256}/${second.sha256}`]: page.getByRole("button", { name: "Equal", disabled: false }),
    [`${base}/cycles`]: page.getByRole("img", { name: /^Each beat the next/ }),
    [`${base}/images/${last.sha256}`]: page.getByText("Hard fails:"),
    [`${base}/judge`]: heading(page, /keeps its pick in 82% of pairs/),
    [`${demo.url}/judge`]: heading(page, "By week"),
  };
  for (const [url, landmark] of Object.entries(views)) {
    await page.goto(url);
    for (const [width, colorScheme] of [
      [1440, "light"],
      [360, "dark"],
    ] as const) {
      await page.setViewportSize({ width, height: 900 });
      await page.emulateMedia({ colorScheme });
      await expect(landmark).toBeVisible();
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      await expectAccessible(page);
    }
  }
});

test("by keyboard alone, a lead reverses the judge from the matrix, sees the move, and takes it back", async ({
  page,
  serve,
  scratch,
}) => {
  const folder = writeBatch(scratch, ladder(3));
  const { base } = await open(await serve([scratch]));
  await page.goto(`${base}/matrix`);
  await expect(page.getByRole("grid")).toBeVisible();
  await page.getByRole("navigation", { name: "Details" }).getByRole("link").last().focus();
  for (const key of ["Tab", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.locator(":focus")).toHaveAccessibleName("1.bmp beat 2.bmp.");
  await page.keyboard.press("Enter");

  await expect(page.getByRole("button", { name: "Equal" })).toBeEnabled();
  await page.getByLabel("Note for your next ruling").pressSequentially("2 <b>is</b> sharper");
  await page.keyboard.press("Enter");
  await page.keyboard.press("2");
  await expect(heading(page, "2.bmp beat 1.bmp, as people decided against the judge.")).toBeVisible();
  const history = page.getByRole("list", { name: "History" }).getByRole("listitem");
  await expect(history).toHaveText([/picked 1.bmp/, /picked 1.bmp/, /ruled for 2.bmp Stands.*2 <b>is<\/b> sharper/]);
  expect(folder.rows("matches.jsonl").slice(6)).toMatchObject([{ winner_sha256: folder.images[2].sha256, pick: "2" }]);

  await page.evaluate(() => scrollTo(0, 0));
  await page.getByRole("group", { name: "Images" }).hover({ position: { x: 50, y: 50 } });
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);

  const pair = page.url();
  await page.goto(`${base}/matrix`);
  await expect(page.getByRole("link", { name: /against the judge/ })).toHaveText(["W", "L"]);
  await page.goto(base);
  await expect(page.getByRole("link", { name: /Up from 3 in the judge’s own ranking/ })).toContainText("2.bmp");
  await page.goto(pair);
  await expect(page.getByRole("button", { name: "Take the ruling back" })).toBeEnabled();
  await page.keyboard.press("u");
  await expect(heading(page, "1.bmp beat 2.bmp.")).toBeVisible();
  await expect(history.last()).toContainText("took the ruling back");
});

test("groups that never met are warned of, until a lead rules on a pair across them", async ({
  page,
  serve,
  scratch,
}) => {
  const folder = writeBatch(scratch, [
    [0, 1, "a"],
    [2, 3, "a"],
  ]);
  const { base } = await open(await serve([scratch]));
  await page.goto(base);
  const warning = page.getByText("2 groups of images never met, and cannot be compared");
  await expect(warning).toBeVisible();
  await expect(heading(page, /are in a dead heat/)).toBeVisible();
  await expect(page.getByText(/^\d.bmp and \d.bmp never met./)).toBeVisible();
  await page.getByRole("link", { name: "Compare them" }).click();
  await page.getByRole("button", { name: /^(Left|Top) is better/ }).click();
  await expect(heading(page, /as people decided/)).toBeVisible();
  expect(folder.rows("pairs.jsonl")).toHaveLength(3);
  await page.getByRole("link", { name: "Ranking", exact: true }).click();
  await page.getByRole("button", { name: "Statistics" }).click();
  await expect(page.getByText(/would be first if this one had gone the other way/)).toBeVisible();
  await expect(warning).toBeHidden();
});

test("a long ranking keeps few rows in the page, and search and the matrix's window are in the address", async ({
  page,
  serve,
  scratch,
}) => {
  writeBatch(
    scratch,
    Array.from({ length: 299 }, (_, image) => [image, image + 1, "a"]),
  );
  const { base } = await open(await serve([scratch]));
  await page.goto(base);
  const rows = page.getByRole("list", { name: "Ranking" }).getByRole("listitem");
  await expect(rows.first()).toBeVisible();
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(rows.last()).toHaveAttribute("aria-posinset", "300", { timeout: 1000 });
  }).toPass();
  expect(await rows.count()).toBeLessThan(50);
  await page.getByRole("searchbox").fill("123.BMP");
  await expect(page).toHaveURL(/q=123.BMP/);
  await page.reload();
  await expect(rows).toHaveText([/123.bmp/]);
  await rows.getByRole("link").click();
  await expect(heading(page, "123.bmp")).toBeVisible();

  await page.goto(`${base}/matrix?row=100&column=nonsense`);
  await page.getByRole("gridcell").nth(5).getByRole("link").focus();
  await page.keyboard.press("ArrowUp");
  await expect(page).toHaveURL(/row=87&column=1$/);
  await expect(
    page
      .getByRole("row")
      .filter({ has: page.locator(":focus") })
      .getByRole("rowheader"),
  ).toHaveText(/bmp99$/);
  await page.getByLabel("Rank of the first column").fill("290");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("columnheader").last()).toHaveText("300");
});

test("a cycle of five is drawn, and reversing its win against the ranking ends it", async ({
  page,
  serve,
  scratch,
}) => {
  writeBatch(
    scratch,
    [0, 1, 2, 3, 4].map((image) => [image, (image + 1) % 5, "a"]),
  );
  const { base } = await open(await serve([scratch]));
  await page.goto(`${base}/cycles`);
  const graph = page.getByRole("figure");
  await expect(graph.getByRole("link")).toHaveCount(5);
  const reviews = page.getByRole("link", { name: /^Review: / });
  await expect(graph.locator("line[stroke-dasharray]")).toHaveCount(await reviews.count());
  const lastWin = page.getByRole("button", { name: /bmp beat / }).last();
  await lastWin.click();
  await expect(page).toHaveURL(/from1=/);
  await page.reload();
  await expect(lastWin).toHaveAttribute("aria-pressed", "true");
  await reviews.first().click();
  await page.getByRole("button", { name: /^(Right|Bottom) is better/ }).click();
  await expect(heading(page, /against the judge/)).toBeVisible();
  await page.goBack();
  await expect(heading(page, "No cycles")).toBeVisible();
});

test("a signed-off batch and a missing image each say why the pair takes no ruling", async ({
  page,
  serve,
  scratch,
}) => {
  const folder = writeBatch(scratch, ladder(3));
  const { api, id, base } = await open(await serve([scratch]));
  const [first, second, third] = folder.images.map(({ sha256 }) => sha256);
  for (const image of [first, second, third]) await api.raw("GET", `/batches/${id}/images/${image}`);
  await api.signOff(id);
  await page.goto(`${base}/matrix/${first}/${second}`);
  await expect(page.getByText("This batch is signed off. Reopen it to rule.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Equal" })).toBeDisabled();

  await api.post(`/batches/${id}/reopen`);
  rmSync(path.join(scratch, "2.bmp"));
  await page.goto(`${base}/matrix/${first}/${third}`);
  await expect(page.getByText(/2.bmp is missing/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Equal" })).toBeDisabled();
});
