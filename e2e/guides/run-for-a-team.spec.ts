import { Room } from "../support/room.ts";
import { join } from "../support/team.ts";
import { expect, test } from "./guide.ts";

test("Run it for a team", async ({ guide, page, browser, browserErrors }) => {
  const vote = page.getByRole("row", { name: /Ann chose poster-\d/ });
  await guide.run("npm run samples");
  await guide.run("tiebreak doctor");
  const first = await guide.serve("--team");
  await join(page, first.link, "Lee");

  await guide.press("Make invitation link");
  const invitation = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await guide.picture("people");
  await guide.press("Done");
  await guide.press("Settings");
  await page.getByLabel(guide.named("Given to")).selectOption("Everyone");
  await guide.press("Save");
  await expect(page.getByText("Saved.")).toBeVisible();
  await guide.picture("defaults");

  const privateWindow = await browser.newContext();
  browserErrors.watch(privateWindow);
  const reviewer = await privateWindow.newPage();
  await join(reviewer, invitation, "Ann");
  await guide.press("Start reviewing", reviewer);
  await new Room(reviewer).press("ArrowLeft");
  await guide.press("Audit trail");
  await expect(vote).toBeVisible();
  await privateWindow.close();
  await guide.picture("audit");

  await guide.run("/ready");
  await guide.press("System");
  await expect(page.getByText(/^SQLite \d/)).toBeVisible();
  await guide.run("tiebreak backup");

  await first.stop();
  await guide.run("tiebreak restore");
  const restored = await guide.serve("--team");
  await page.goto(`${guide.url}/settings/audit`);
  await expect(vote).toBeVisible();

  await guide.run("before-upgrade");
  await restored.stop();
  await guide.serve("--team");
  await page.goto(`${guide.url}/settings`);
  await expect(page.getByLabel("Given to").locator(":checked")).toHaveText("Everyone");
});
