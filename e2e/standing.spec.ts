import { rmSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { apiClient, voteFor } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { CLEAR, RING } from "../lib/testing/fixtures.ts";
import { everyPair } from "../lib/testing/situation.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const fitOfWinner = (fit) => ({ verdict: { fit: [{ id: "A", hard_fails: [], ...fit }] } });
const headline = (page: Page, text: string) => page.getByRole("status").getByText(text, { exact: true });

async function open(server: { url: string }) {
  const api = apiClient(server.url);
  const { batches } = await api.get("/batches");
  const idOf = (name?: string) => batches.find((batch) => !name || batch.name.endsWith(name)).id;
  return { api, idOf, pageOf: (name?: string) => `${server.url}/batches/${idOf(name)}` };
}

test("only a batch that one press accepts is called ready, and each other says why not", async ({
  page,
  scratch,
  serve,
  browserErrors,
}) => {
  browserErrors.allow(/40[49]/);
  const write = (name, games, options = {}) => writeBatch(path.join(scratch, name), games, options);
  write("clear", CLEAR);
  write("alone", [], { size: 3 });
  write("newcomer", CLEAR, { size: 4 });
  write("misfit", CLEAR, fitOfWinner({ verdict: "DOES NOT FIT", hard_fails: ["no fox"] }));
  write("fixes", CLEAR, fitOfWinner({ verdict: "FITS WITH FIXES", checks: [{ check: "snow", pass: false }] }));
  rmSync(path.join(write("lost", CLEAR).root, "0.bmp"));
  const server = await serve([scratch]);
  const { pageOf } = await open(server);
  const card = (name) => page.getByRole("listitem").filter({ has: page.getByRole("heading", { name, exact: true }) });
  const headlines = {
    clear: "The winner is settled, and the batch is ready to sign off.",
    alone: "None of the 3 images has been compared yet.",
    misfit: "The winner does not fit the brief, so a lead must decide.",
    fixes: "The winner fails a check, so a lead must decide.",
    lost: "1 image is missing or has changed.",
    newcomer: "1 image has not been compared yet, and one more answer should settle the winner.",
  };

  await page.goto(server.url);
  for (const [name, text] of Object.entries(headlines)) await expect(card(name)).toContainText(text);
  await expect(page.getByText("Ready to sign off", { exact: true })).toHaveCount(1);
  await expectAccessible(page);
  for (const [name, text] of Object.entries(headlines)) {
    await page.goto(pageOf(name));
    await expect(headline(page, text)).toBeVisible();
  }
  await expect(page.locator("section", { hasText: "Not yet compared" })).toContainText("3.bmp");
  await page.getByRole("link", { name: "Settle the winner" }).click();
  await expect(headline(page, headlines.newcomer)).toBeVisible();

  await page.goto(`${server.url}/contact-sheet`);
  await expect(page.getByRole("group", { name: "fixes" })).toContainText("0.bmp fails a check: snow");
  await expect(page.getByRole("button", { name: /^Accept / })).toHaveCount(1);
  await page.getByRole("link", { name: "Decide fixes" }).click();
  await expect(page.getByText("Look at this before you accept")).toBeVisible();

  await page.goto(`${pageOf("clear")}/fit`);
  await page.getByLabel("New check").fill("snow");
  await page.keyboard.press("Enter");
  await page.getByRole("group", { name: "snow", exact: true }).getByRole("button", { name: "Fail" }).click();
  await expect(headline(page, headlines.misfit)).toBeVisible();
});

test("the ranking marks the goal's cut, and never calls a settled winner too close", async ({
  page,
  scratch,
  serve,
}) => {
  const below = [
    [0, 3],
    [0, 4],
    [1, 3],
    [4, 1],
    [3, 2],
    [2, 4],
    [3, 4],
  ].map((pair) => [...pair, "a"]);
  writeBatch(path.join(scratch, "ring"), [...RING, ...below]);
  writeBatch(path.join(scratch, "top"), everyPair(6, { "1 2": "split", "2 3": "half", "1 3": "half" }));
  const { api, idOf, pageOf } = await open(await serve([scratch]));
  for (let task; (task = await api.take(idOf("ring")));) await api.vote(task, { accept: true });
  await page.goto(`${pageOf("ring")}?statistics=1`);
  await expect(page.getByRole("heading", { name: /^0\.bmp wins, although/ })).toBeVisible();
  await expect(page.getByText(/^Ranks 2 to/)).toBeVisible();
  await expect(page.getByText(/^Ranks 1 to/)).toHaveCount(0);

  await page.goto(`${pageOf("top")}?statistics=1`);
  await page.getByLabel("Goal").selectOption("The top 2");
  await expect(headline(page, "About 3 more answers should settle the top 2.")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "The top 2 ends here, so far" })).toHaveAttribute(
    // The second and the third are level, so the line lies below both.
    "aria-posinset",
    "3",
  );
});

test("chances of an earlier ranking are not shown beside a later one", async ({ page, scratch, serve }) => {
  writeBatch(scratch, everyPair(4, { "0 1": "split" }));
  const { api, idOf, pageOf } = await open(await serve([scratch]));
  const task = await api.take(idOf());
  await api.vote(task, voteFor(task, [1]));
  await page.goto(`${pageOf()}?statistics=1`);
  const chances = page.getByRole("listitem").getByText(/% best/);
  await expect(chances).toHaveCount(4);

  const held = [];
  await page.route("**/certainty", (route) => void held.push(route));
  await api.vote(task, voteFor(task, [0]));
  await expect(page.getByRole("heading", { name: /^0\.bmp wins/ })).toBeVisible();
  await expect(chances).toHaveCount(0);
  await page.unrouteAll();
  for (const route of held) await route.continue().catch(() => {});
  await expect(chances).toHaveCount(4);
});
