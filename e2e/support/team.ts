import type { Page } from "@playwright/test";
import { PASSWORD } from "../../lib/testing/api-client.ts";
import { printedLinks, type TestServer } from "../../lib/testing/serve.ts";
import { expect, expectAccessible } from "./fixtures.ts";

/** Three abstained pairs. Ties leave nothing more to ask. */
export const SPLITS = [
  [0, 1, "split"],
  [0, 2, "split"],
  [1, 2, "split"],
];

export const printedLink = (server: TestServer) => printedLinks(server.output)[0];
export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: typeof name === "string" });
export const taskShown = (page: Page) => page.locator("[aria-label=Answer] [aria-disabled=false]").first().waitFor();

export async function join(page: Page, link: string, name: string) {
  await page.goto(link);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Email address").fill(`${name}@example.com`);
  await page.getByLabel("Password").fill(PASSWORD);
  await expectAccessible(page);
  await button(page, "Create account").click();
  await expect(page.getByRole("link", { name: `Your account: ${name}` })).toBeVisible();
}

/** From the first lead's link to a reviewer's last vote. The server has `SPLITS` as the batch client/batch. */
export async function setUpTeam(page: Page, firstLink: string) {
  const { origin } = new URL(firstLink);
  await join(page, firstLink, "lead");
  await button(page, "Make invitation link").click();
  const invitation = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await expectAccessible(page);

  await page.goto(`${origin}/settings`);
  await button(page, "Give it defaults").click();
  const folder = page.locator("details");
  await folder.getByLabel("Given to").selectOption("Everyone");
  await folder.getByRole("button", { name: "Save" }).click();
  await expect(folder.getByText("Saved.")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Audit trail" }).click();
  await expect(page.getByRole("row", { name: /lead set .* for the folder client/ })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Your account" }).click();
  await page.getByLabel("Token name").fill("script");
  await button(page, "Make token").click();
  const token = await page.getByRole("textbox", { name: "Token", exact: true }).inputValue();
  await button(page, "Done").click();
  await expectAccessible(page);
  await button(page, "Sign out").click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await expectAccessible(page);

  const headers = { authorization: `Bearer ${token}` };
  const [batch] = (await (await page.request.get(`${origin}/api/v1/batches`, { headers })).json()).batches;

  await join(page, invitation, "reviewer");
  const addresses = () =>
    page.getByRole("link").evaluateAll((links) => [...new Set(links.map((link) => link.getAttribute("href")))]);
  const own = ["#content", "/", "/account"];
  await expect.poll(addresses).toEqual([...own, "/review", `/batches/${batch.id}/review`]);
  await expectAccessible(page);
  await page.goto(`${origin}/batches/${batch.id}/signoff`);
  await expect.poll(addresses).toEqual([...own, `/batches/${batch.id}/review`]);
  await page.goto(`${origin}/team`);
  await expect(page.getByRole("heading", { name: "Nothing here for reviewers" })).toBeVisible();
  await page.goto(`${origin}/batches/${batch.id}/review`);
  for (let left = SPLITS.length; left > 0; left--) await taskShown(page).then(() => page.keyboard.press("e"));
  await expect(page.getByRole("heading", { name: "Nothing left to review" })).toBeVisible();
  expect(await addresses()).toEqual(["/"]);
}
