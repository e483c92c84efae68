import { cpSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { apiClient, useLink, voteFor } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { printedLinks, type TestServer } from "../lib/testing/serve.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const GAMES = [
  [0, 1, "split"],
  [0, 2, "a"],
  [1, 2, "a"],
];

/** Lee is a lead and signed in on the page. Ann has chosen image 1 over image 0. */
async function teamAtWork(page: Page, server: TestServer) {
  const member = async (link: string, name: string) => {
    const { user, cookie } = await useLink(apiClient(server.url), link, name);
    return { ...apiClient(server.url, fetch, { cookie }), ...user, cookie };
  };
  const lee = await member(printedLinks(server.output)[0], "Lee");
  const [name, value] = lee.cookie.split(/=(.*)/);
  await page.context().addCookies([{ name, value, url: server.url }]);
  await lee.call("PATCH", "/defaults", { reviewers: "everyone" });
  const ann = await member((await lee.post("/invitations")).url, "Ann");
  const [{ id }] = (await lee.get("/batches")).batches;
  const task = await ann.take(id);
  await ann.vote(task, { ...voteFor(task, [1, 0]), note: "sharper" });
  return { lee, ann, id };
}

test("a lead finds out who decided a pair, and who signed off", async ({ page, scratch, serve }) => {
  const { images } = writeBatch(path.join(scratch, "foxes"), GAMES);
  const server = await serve([scratch], { args: ["--team"] });
  const { lee, ann, id } = await teamAtWork(page, server);
  await lee.signOff(id);
  await lee.call("DELETE", `/people/${ann.id}`);
  const happened = page.locator("tbody td:nth-child(2)");

  await page.goto(`${server.url}/batches/${id}/matrix/${images[0].sha256}/${images[1].sha256}`);
  await page.getByRole("link", { name: "Who did what" }).click();
  await expect(happened).toHaveText(["Ann chose 1 over 0“sharper”"]);
  await expect(happened.locator("img")).toHaveCount(2);
  await expectAccessible(page);

  await happened.getByRole("link", { name: "1", exact: true }).click();
  await expect(happened).toHaveText(["Lee accepted 1", /^Ann chose/]);
  await happened.getByRole("link", { name: "Lee" }).click();
  await expect(happened).toHaveText(["Lee accepted 1"]);
  await page.reload();
  await expect(happened).toHaveText(["Lee accepted 1"]);
  for (const filter of [/^Image: 1/, /^Batch: foxes/]) {
    await page.getByRole("link", { name: filter }).click();
    await expect(page.getByRole("link", { name: filter })).toBeHidden();
  }
  await expect(happened.first()).toHaveText("Lee removed Ann");

  await page.goto(`${server.url}/batches/${id}/images/${images[2].sha256}`);
  await page.getByRole("link", { name: "Who did what" }).click();
  await expect(page.getByText("Nothing has been done here yet")).toBeVisible();
});

test("a lead puts lost rulings back, and another time lets them go", async ({
  page,
  scratch,
  serve,
  browserErrors,
}) => {
  // While its work folder is empty, the batch is not there.
  browserErrors.allow(/404/);
  const folder = writeBatch(path.join(scratch, "served", "foxes"), GAMES);
  const judged = path.join(scratch, "judged");
  cpSync(folder.workDir, judged, { recursive: true });
  const server = await serve([path.join(scratch, "served")], { args: ["--team"] });
  const { lee, ann, id } = await teamAtWork(page, server);
  const rulings = () => folder.rows("matches.jsonl").filter(({ review }) => review);
  const before = rulings();
  const notice = page.getByText("This batch’s folder has lost 1 ruling");
  async function overwrite() {
    await lee.ranking(id);
    for (const name of readdirSync(folder.workDir)) rmSync(folder.file(name), { recursive: true, force: true });
    cpSync(judged, folder.workDir, { recursive: true });
    await expect(notice).toBeVisible();
  }

  await page.goto(`${server.url}/batches/${id}`);
  await expect(page.getByRole("heading", { name: "foxes" })).toBeVisible();
  await overwrite();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Put them back" }).click();
  await expect(notice).toBeHidden();
  expect(rulings()).toEqual(before);

  await overwrite();
  await page.getByRole("button", { name: "Let them go" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Let them go" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(notice).toBeHidden();
  expect(await ann.take(id)).toMatchObject({ kind: "pair" });
});
