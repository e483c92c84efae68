import { appendFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { apiClient } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { readText, tiebreak } from "../lib/testing/cli.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const CLEAR = [
  [0, 1, "a"],
  [0, 2, "a"],
  [1, 2, "a"],
];
const fit = [{ id: "A", verdict: "FITS", hard_fails: [], checks: [{ check: "a fox", pass: true, region: "left" }] }];

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const unfold = (page: Page, title: string) => page.locator("summary", { hasText: title }).click();

async function addressOf(server: { url: string }) {
  const [{ id }] = (await apiClient(server.url).get("/batches")).batches;
  return `${server.url}/batches/${id}`;
}

async function saveDialog(page: Page) {
  await expectAccessible(page);
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("a lead gathers evidence, is stopped by the gate, and sends the batch back", async ({ page, scratch, serve }) => {
  const folder = writeBatch(scratch, CLEAR, { verdict: { fit } });
  const address = await addressOf(await serve([scratch]));
  const waiting = tiebreak(scratch, "wait", address, "--timeout", "110");
  await page.goto(`${address}/fit`);
  await page.getByRole("group", { name: "a fox", exact: true }).getByRole("button", { name: "Fail" }).click();
  await expect(page.getByText("Corrected by lead; the judge said pass")).toBeVisible();

  await button(page, "Mark its region").press("Enter");
  for (const key of ["ArrowLeft", "Shift+ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(button(page, "Mark its region")).toBeFocused();
  expect(folder.verdict().fit[0].checks[0].box).toEqual({ x: 0.33, y: 0.35, width: 0.3, height: 0.32 });

  await page.keyboard.press("j");
  await expect(page.getByText("Not answered for this image")).toBeVisible();
  await unfold(page, "Findings");
  await button(page, "Add finding").click();
  await page.getByLabel("Severity").selectOption("major");
  for (const label of ["Evidence", "Repair", "How to verify it"])
    await page.getByRole("textbox", { name: label }).fill(`<b>${label}</b>`);
  await saveDialog(page);
  await unfold(page, "Fixes");
  await button(page, "Add fix").click();
  await page.getByLabel("What to change").fill("Ask for a fox");
  await page.getByLabel("New prompt").fill("a fox brief");
  await expect(page.getByRole("insertion")).toHaveText("fox");
  await saveDialog(page);
  await unfold(page, "Ratings");
  await button(page, "Rate brief fit").click();
  await page.getByRole("radio", { name: /^1/ }).check();
  await page.getByLabel("Evidence").fill("No snow");
  await saveDialog(page);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Sign-off", exact: true }).click();
  await expect(page.getByText("0.bmp does not fit: a fox.")).toBeVisible();
  await expect(button(page, "Sign off")).toBeDisabled();
  await unfold(page, "Next attempt");
  await button(page, "Add a facet").click();
  await page.getByLabel("Facet").fill("light");
  await button(page, "Save as a fix").click();
  await expect(button(page, "Saved")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Send back…").click();
  await page.getByRole("dialog").getByText("Failed checks").click();
  await page.getByRole("radio", { name: /^No/ }).check();
  await expectAccessible(page);
  await page.getByLabel("Why, in one sentence").fill("It is a dog.");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Waiting for new images", { exact: true })).toBeVisible();

  const fixes = [{ file: "1.bmp", prompt: { diff: "- test\n+ fox" } }, { fix: "Start from A: keep B's light." }];
  const { code, json } = await waiting;
  expect({ code, json }).toMatchObject({ code: 3, json: { fixes } });
  expect(readText(folder.file("JUDGEMENT.md"))).toContain("- FAIL (image fault): a fox — It is a dog.");
  expect((await tiebreak(scratch, "verdict", "validate", ".")).code).toBe(0);
  expect((await tiebreak(scratch, "verify", ".")).code).toBe(0);
});

test("a changed image makes the sign-off stale, and the gate leads to retiring it", async ({
  page,
  scratch,
  serve,
  browserErrors,
}) => {
  const folder = writeBatch(scratch, CLEAR);
  const address = await addressOf(await serve([scratch]));
  await page.goto(`${address}/signoff`);
  await button(page, "Choose another").click();
  await page.getByRole("radio", { name: /1\.bmp/ }).check();
  await expect(button(page, "Sign off")).toBeDisabled();
  await page.getByLabel("Reason for this choice").fill("The first is cropped");
  await expectAccessible(page);
  await button(page, "Sign off").click();
  await expect(page.getByText("Signed off: accepted")).toBeVisible();
  expect(folder.verdict().review.signoff).toMatchObject({ chosen: ["1.bmp"], reason: "The first is cropped" });

  browserErrors.allow(/409/);
  appendFileSync(path.join(scratch, "2.bmp"), "x");
  for (const tab of ["", "/fit", "/signoff"]) {
    await page.goto(address + tab);
    await expect(page.getByText("Changed since sign-off")).toBeVisible();
  }
  await expectAccessible(page);
  await button(page, "Reopen for review").click();
  await page.getByRole("link", { name: "Retire or replace it" }).first().click();
  await page.getByRole("listitem").filter({ hasText: "missing or changed" }).getByRole("button").click();
  // The changed file joined as a new image, which has met nobody.
  await expect(page.getByText("Not yet compared")).toBeVisible();
  await expect(page.getByText("is missing or has changed")).toHaveCount(0);
  await page.getByLabel("Sign off anyway").check();
  await button(page, "Sign off").click();
  await expect(page.getByText("Signed off: accepted")).toBeVisible();
  expect(folder.verdict().items.map(({ id }) => id)).toEqual(["A", "B", "D1"]);
});

test("the contact sheet accepts with one key, and the list hides what is signed off", async ({
  page,
  scratch,
  serve,
}) => {
  const misfit = [{ id: "A", verdict: "DOES NOT FIT", hard_fails: ["no fox"] }];
  const [first, blocked, third] = [[], misfit, []].map((fit, day) =>
    writeBatch(path.join(scratch, `day-${day + 1}`), CLEAR, {
      verdict: { fit, created: `2026-05-0${day + 1}T09:00:00` },
    }),
  );
  const server = await serve([scratch]);
  await page.goto(server.url);
  await page.getByRole("link", { name: "Contact sheet" }).click();
  for (const name of ["Accept day-1", "Accept day-3"]) await expect(button(page, name)).toBeEnabled();
  await expectAccessible(page);
  await page.keyboard.press("a");
  await expect(page.getByRole("group", { name: "day-1" })).toContainText("Accepted");
  await expect(page.getByRole("group", { name: "day-3" })).toBeFocused();
  await expect(button(page, "Accept day-3")).toBeEnabled();
  await page.keyboard.press("k");
  await expect(page.getByRole("group", { name: "day-2" })).toBeFocused();
  await page.keyboard.press("a");
  expect(first.verdict().review.signoff).toMatchObject({ result: "accepted", automatic: false });

  await page.getByRole("switch", { name: "Accept automatically" }).click();
  await button(page, "Switch on").click();
  await expect.poll(() => third.verdict().review?.signoff?.automatic).toBe(true);
  expect(blocked.verdict().review).toBeUndefined();

  await page.goto(server.url);
  const names = page.getByRole("heading", { name: /^day-/ });
  await expect(names).toHaveText(["day-2"]);
  await page.getByRole("button", { name: /^Signed off/ }).click();
  await expect(names).toHaveText(["day-3", "day-1"]);
  await button(page, "Dates").click();
  await page.getByLabel("To", { exact: true }).fill("2026-05-02");
  await expect(names).toHaveText(["day-1"]);
  await expectAccessible(page);
  await page.getByLabel("Filter by path").pressSequentially("day-3");
  await expect(page.getByText("No batch matches the filter")).toBeVisible();
});

test("a reviewer writes a finding without learning which image it is", async ({ page, scratch, serve }) => {
  const folder = writeBatch(scratch, [[0, 1, "split"]]);
  await page.goto(`${await addressOf(await serve([scratch]))}/review`);
  await button(page, "Confidence, criteria and note").click();
  await button(page, "Add a finding").click();
  await page.getByRole("combobox", { name: "Image" }).selectOption("1");
  for (const label of ["Evidence", "Repair", "How to verify it"])
    await page.getByRole("textbox", { name: label }).fill(label);
  await saveDialog(page);
  await button(page, "Your findings: 1").click();
  await expect(page.getByRole("dialog")).not.toContainText(".bmp");
  expect(folder.verdict().review.findings).toMatchObject([{ severity: "minor", evidence: "Evidence" }]);
});
