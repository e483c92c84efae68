import path from "node:path";
import type { Page } from "@playwright/test";
import { apiClient } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { SPLIT } from "../lib/testing/fixtures.ts";
import { expect, test as base } from "./support/fixtures.ts";

const test = base.extend<{ served }>({
  served: async ({ scratch, serve }, use) => {
    for (const name of ["one", "two"]) writeBatch(path.join(scratch, name), SPLIT);
    const { url } = await serve([scratch]);
    const api = apiClient(url);
    const [{ id }] = (await api.get("/batches")).batches;
    await use({ url, api, id });
  },
});

/** Holds the answers to the matching requests back. `held` resolves when the server has given the first. */
async function holdAnswers(page: Page, matches: (url: URL) => boolean) {
  let arrived, release;
  const held = new Promise((resolve) => (arrived = resolve));
  const released = new Promise((resolve) => (release = resolve));
  await page.route(matches, async (route) => {
    const response = await route.fetch();
    arrived();
    await released;
    await route.fulfill({ response });
  });
  return { held, release };
}

test("a page that opens fetches each of its queries once", async ({ context, served: { url, id } }) => {
  const ofBatch = ["", "/signoff", "/fit", "/judge", "/team"].map((tab) => `/batches/${id}${tab}`);
  for (const address of ["/", "/contact-sheet", "/judge", "/disagreements", "/settings/audit", ...ofBatch]) {
    const page = await context.newPage();
    const asked: string[] = [];
    page.on("request", (request) => request.resourceType() === "fetch" && asked.push(request.url()));
    const stream = page.waitForResponse("**/api/v1/events");
    await page.goto(url + address);
    await stream;
    await page.waitForTimeout(500);
    const queries = asked.filter((each) => each.includes("/api/v1/") && !each.includes("/images/"));
    expect(queries, address).not.toEqual([]);
    expect(queries, address).toEqual([...new Set(queries)]);
    await page.close();
  }
});

test("a change between a page's fetch and the start of its stream is shown", async ({ page, scratch, served }) => {
  let connect;
  const connected = new Promise((resolve) => (connect = resolve));
  await page.route("**/api/v1/events", (route) => connected.then(() => route.continue()));
  await page.goto(served.url);
  await expect(page.getByRole("link", { name: "two", exact: true })).toBeVisible();
  writeBatch(path.join(scratch, "three"), SPLIT);
  await served.api.get("/batches");
  connect();
  await expect(page.getByRole("link", { name: "three", exact: true })).toBeVisible();
});

test("so is a change that is told while a first answer is on its way", async ({ page, served: { url, api, id } }) => {
  const { held, release } = await holdAnswers(page, ({ pathname }) => pathname.endsWith("/ranking"));
  const stream = page.waitForResponse("**/api/v1/events");
  await page.goto(`${url}/batches/${id}`);
  await Promise.all([held, stream]);
  const told = page.waitForResponse(`**/api/v1/batches/${id}`);
  await api.vote(await api.take(id), { pick: "left" });
  await told;
  await api.get("/batches");
  await page.waitForTimeout(500);
  const again = page.waitForRequest("**/ranking");
  release();
  expect((await (await (await again).response()).json()).abstained).toEqual([]);
});
