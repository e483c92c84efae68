import path from "node:path";
import { Webhook } from "standardwebhooks";
import { readText, tiebreak } from "../../lib/testing/cli.ts";
import { startReceiver } from "../../lib/testing/receiver.ts";
import { expectAccessible } from "../support/fixtures.ts";
import { Room } from "../support/room.ts";
import { join } from "../support/team.ts";
import { expect, test } from "./guide.ts";
import { leaveRoom, settle } from "./reader.ts";

const REQUEST = "Add a sailing boat.";

let receiver: Awaited<ReturnType<typeof startReceiver>>;
test.beforeEach(async () => (receiver = await startReceiver()));
test.afterEach(() => receiver.close());

test("Connect a pipeline", async ({ guide, page }) => {
  const folder = path.join(guide.home, "connect-a-pipeline");
  const posters = (...numbers: number[]) => numbers.map((number) => path.join(folder, `poster/poster-${number}.png`));
  const dialog = page.getByRole("dialog");
  guide.terminal.env.TIEBREAK_ALLOW_PRIVATE_WEBHOOKS = "true";
  await guide.run("npm run samples");
  await join(page, (await guide.serve("--team")).link, "Lee");

  await page.getByRole("link", { name: "Your account" }).click();
  await page.getByLabel("Token name").fill("Render farm");
  await page.getByLabel(guide.named("Pipeline’s folder")).fill("acme");
  await page.getByRole("heading", { name: guide.named("API tokens") }).scrollIntoViewIfNeeded();
  await guide.picture("token");
  await guide.press("Make token");
  guide.own.YOUR_TOKEN = await page.getByLabel("Token", { exact: true }).inputValue();
  await page.getByRole("button", { name: "Done" }).click();

  await guide.press("Settings");
  await guide.press("Webhooks");
  await guide.press("Add a webhook");
  await page.getByLabel("Address").fill(receiver.url);
  await page.getByLabel("Ready to sign off").uncheck();
  await expectAccessible(page);
  await guide.press("Add");
  const secret = await page.getByLabel("Secret", { exact: true }).inputValue();
  await page.getByRole("button", { name: "Done" }).click();

  expect(guide.block("js")).toBe(readText(folder, "pipeline.mjs").trim());
  const pipeline = guide.start("node pipeline.mjs");
  await expect.poll(receiver.types, { timeout: 60_000 }).toEqual(["batch.needs_review"]);
  const { data } = new Webhook(secret).verify(receiver.messages[0].raw, receiver.messages[0].headers) as {
    data: { link: string };
  };
  await expect(page).toHaveTitle(/^\(1\) /);

  await guide.press("Batches");
  await guide.press("Settle the winner");
  await new Room(page).ready();
  await expect(page.getByRole("button", { name: "Enlarge the reference style" })).toBeVisible();
  await expectAccessible(page);
  await settle(page, posters(1, 2, 3));
  await leaveRoom(page);
  expect(page.url()).toBe(`${data.link}/signoff`);
  await guide.press("Send back…");
  await page.getByLabel("What should change?").fill(REQUEST);
  await guide.press("Mark a region");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Escape");
  await expect(page.locator("pre")).toContainText("35–65% across, 37–67% down");
  const shown = JSON.parse((await page.locator("pre").textContent())!);
  await guide.picture("send-back");
  await guide.press("Send back", dialog);

  await expect
    .poll(receiver.types, { timeout: 60_000 })
    .toEqual(["batch.needs_review", "batch.sent_back", "batch.needs_review"]);
  expect(receiver.messages[1].data).toMatchObject(shown);
  await guide.press("Settle the winner");
  await expect(page.getByRole("banner")).toContainText(`What should change: ${REQUEST}`);
  await settle(page, posters(4, 5, 1, 2, 3));
  await leaveRoom(page);
  await expect(page.getByRole("figure")).toContainText(["poster-1.pngthe winner of round 1", "poster-4.png"]);
  await expect(page.getByText(REQUEST).first()).toBeVisible();
  await guide.picture("round-2");
  await page.getByRole("button", { name: guide.named("Sign off"), exact: true }).click();

  expect(await pipeline.ended, pipeline.stderr).toBe(0);
  expect(pipeline.stdout.trim()).toBe(guide.block("text"));
  expect(pipeline.stderr).not.toMatch(/^warning: /m);
  expect((await tiebreak(folder, "verify", "poster")).json).toMatchObject({ signoff: { round: 2, by: "Lee" } });

  await page.goto(`${guide.url}/settings/webhooks`);
  await page.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByRole("list", { name: "Messages" }).getByRole("listitem")).toContainText([
    /^Test.*Arrived/,
    /^Accepted: acme\/poster.*Arrived/,
    /^Needs review/,
    /^Sent back/,
    /^Needs review/,
  ]);
  await expectAccessible(page);
});
