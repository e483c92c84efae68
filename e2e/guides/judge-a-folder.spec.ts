import { rmSync } from "node:fs";
import path from "node:path";
import { readText } from "../../lib/testing/cli.ts";
import { KEY, startProvider } from "../../lib/testing/providers.ts";
import { expect, test } from "./guide.ts";
import { leaveRoom, settle } from "./reader.ts";

let provider: Awaited<ReturnType<typeof startProvider>>;
test.beforeEach(async () => (provider = await startProvider("anthropic")));
test.afterEach(() => provider.close());

test("Judge a folder", async ({ guide, page }) => {
  const folder = path.join(guide.home, "judge-a-folder");
  Object.assign(guide.own, { YOUR_KEY: KEY, "anthropic/claude-sonnet-4-5": provider.model });
  guide.terminal.env.ANTHROPIC_BASE_URL = provider.url;
  await guide.run("npm run samples");

  await guide.run("--dry-run");
  expect(provider.requests).toEqual([]);
  // The stand-in model sees only brightness, which damage hardly changes.
  expect(JSON.parse(await guide.run("--check", 1))).toMatchObject({ passed: false, looks: 24 });
  expect(JSON.parse(await guide.run("--model $MODEL"))).toMatchObject({ looks: 40, checked: 3 });

  // From here on, as for a reader who had no key.
  rmSync(path.join(folder, "shoot/artwright"), { recursive: true });
  expect(guide.block("js")).toBe(readText(folder, "detail-judge.mjs").trim());
  await guide.run("--command");

  const server = await guide.serve("tiebreak serve");
  await page.goto(guide.url);
  await guide.press("Settle the winner");
  await settle(
    page,
    [2, 6, 8, 4, 1, 7, 5, 3].map((number) => path.join(folder, `shoot/poster-${number}.png`)),
  );
  await page.keyboard.press("i");
  await expect(page.getByRole("dialog")).toContainText(/The files have \d+ and \d+ kB/);
  await guide.picture("reasons");
  await page.keyboard.press("Escape");
  await leaveRoom(page);
  await page.getByRole("button", { name: guide.named("Sign off"), exact: true }).click();
  await expect(page.getByRole("link", { name: "Download verdict.json" })).toBeVisible();
  await server.stop();
  await guide.run("tiebreak verify");

  await guide.run("--replay");
  await guide.serve("--judge");
  await page.goto(guide.url);
  await guide.press("Judge", page.getByRole("navigation", { name: "Main" }));
  const judges = page.getByRole("group", { name: "Judges side by side" });
  await expect(judges.getByRole("columnheader")).toHaveText(["Measure", /^detail-judge/, /^candidate/]);
  await page.getByRole("heading", { name: "Which judge to trust" }).evaluate((heading) => heading.scrollIntoView());
  await guide.picture("judges");

  await guide.press("Batches");
  await guide.press("Add a batch");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), guide.press("Choose a folder")]);
  await chooser.setFiles(path.join(folder, "drafts/round-1"));
  await page.getByLabel("Brief").fill("A lighthouse at dusk, in the style of the reference");
  await expect(page.getByText(/will take 6 looks/)).toBeVisible();
  await guide.picture("add-batch");
  await guide.press("Judge", page.getByRole("dialog"));
  await expect(page.getByText("The judge has finished")).toBeVisible();
});
