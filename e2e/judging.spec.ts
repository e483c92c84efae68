import { execFile } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { tiebreak } from "../lib/testing/cli.ts";
import { greyFolder, judgeWith, levelsOf } from "../lib/testing/judging.ts";
import { startProvider } from "../lib/testing/providers.ts";
import { builtCli } from "../lib/testing/serve.ts";
import { test as base, expect, expectAccessible } from "./support/fixtures.ts";
import { Room } from "./support/room.ts";

const test = base.extend<{ provider: (script?) => ReturnType<typeof startProvider> }>({
  provider: async ({}, use) => {
    const started = [];
    await use(async (script) => started[started.push(await startProvider("anthropic", script)) - 1]);
    for (const provider of started) provider.close();
  },
});

/** The arguments of the README's line for one of the commands. */
function readmeLine(command: string) {
  const readme = readFileSync(path.join(import.meta.dirname, "../README.md"), "utf8");
  const [, line] = new RegExp(`^tiebreak (${command} [^#\n]+)`, "m").exec(readme)!;
  return line.match(/"[^"]*"|\S+/g)!.map((word) => word.replaceAll('"', ""));
}

test("the README's second example goes from a plain folder to a signed verdict", async ({
  page,
  scratch,
  serve,
  provider,
}) => {
  const folder = await greyFolder(path.join(scratch, "shoot"), [30, 60, 120, 200, 201]);
  const { url, env, model } = await provider();
  const line = readmeLine("judge").map((word) => (word.startsWith("anthropic/") ? model : word));
  await promisify(execFile)(process.execPath, [builtCli, ...line], {
    cwd: scratch,
    env: { ...process.env, ...env, ANTHROPIC_BASE_URL: url },
  });

  await page.goto((await serve(readmeLine("serve").slice(1), { cwd: scratch })).url);
  await page.getByRole("main").getByRole("link", { name: "Settle the winner" }).click();
  await new Room(page).press("ArrowLeft");
  await expect(page.getByText("The winner is settled")).toBeVisible();
  await page
    .getByRole("link", { name: /sign.off/i })
    .first()
    .click();
  await page.getByRole("button", { name: "Sign off", exact: true }).click();
  await expect(page.getByRole("link", { name: "Download verdict.json" })).toBeVisible();
  expect((await tiebreak(scratch, ...readmeLine("verify"))).json.ok).toBe(true);
  expect(folder.verdict().review.signoff).toMatchObject({
    result: "accepted",
    chosen: [expect.stringMatching(/grey-20[01]/)],
  });

  await page.goto(
    page.url().replace(
      /signoff$/,
      `matrix/${folder
        .verdict()
        .items.slice(1, 3)
        .map(({ sha256 }) => sha256)
        .join("/")}`,
    ),
  );
  await expect(page.getByRole("list", { name: "History" })).toContainText(
    "One has a brightness of 200, and the other of 201.",
  );
  await expectAccessible(page);
});

test("a lead drops a folder, types a brief, presses Judge, stops it and lets it go on", async ({
  page,
  scratch,
  serve,
  provider,
}) => {
  let isHeld = true;
  const server = await provider((_, number) => (isHeld && number > 6 ? new Promise(() => undefined) : undefined));
  const served = path.join(scratch, "served");
  mkdirSync(served);
  const { root } = await greyFolder(
    path.join(scratch, "shoot"),
    levelsOf(8).map((level) => level + 100),
  );
  await greyFolder(path.join(served, "plain"), [40, 200]);
  const { url } = await serve([served], {
    args: ["--judge", server.model, "--judge-url", server.url],
    env: server.env,
  });
  await page.goto(url);
  await expect(page.getByRole("button", { name: "Judge: plain", exact: true })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Add a batch" }).click();
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a folder" }).click();
  await (await choosing).setFiles(root);
  await page.getByLabel("Brief").fill("A bright square");
  await expect(page.getByText("will take 40 looks at pairs, and check about 3 images")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Judge", exact: true }).click();

  await expect(page.getByText("6 of about 43 looks, 720 tokens.")).toBeVisible();
  await expect(page.getByRole("progressbar", { name: "Judging" })).toHaveAttribute("aria-valuenow", "14");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByText("The judge was stopped, and its looks are kept")).toBeVisible();
  await expect(page.getByRole("link", { name: "Settle the winner" })).toBeVisible();
  await expectAccessible(page);

  isHeld = false;
  await page.getByRole("button", { name: "Go on" }).click();
  await expect(page.getByLabel("Brief")).toHaveValue("A bright square");
  await expect(page.getByText("will take 34 looks")).toBeVisible();
  await page.getByRole("button", { name: "Judge", exact: true }).click();
  await expect(page.getByText("The judge has finished")).toBeVisible();
  await expect(page.getByRole("group", { name: "Result" })).toContainText(/grey-162.png[^]*ready to sign off/);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByText("The judge has finished")).toBeHidden();
});

test("the Judge page sets a replayed judge beside the first, and shows where they differ", async ({
  page,
  scratch,
  serve,
  provider,
}) => {
  const folder = await greyFolder(path.join(scratch, "acme", "fox"), [40, 90, 200]);
  await judgeWith(await provider(() => ({ answer: { pick: "1" } })), folder.root, ["--name", "hasty"]);
  await judgeWith(await provider(), (await greyFolder(path.join(scratch, "other", "hare"), [41, 201])).root);
  const { url } = await serve([scratch]);
  await page.goto(`${url}/judge`);
  await expect(page.getByText("People’s rulings can test another model or prompt.")).toBeVisible();

  const { batches } = await (await page.request.get(`${url}/api/v1/batches?path=fox`)).json();
  const [light, dark, middle] = folder.verdict().items.map(({ sha256 }) => sha256);
  for (const image of [light, dark, middle])
    await page.request.get(`${url}/api/v1/batches/${batches[0].id}/images/${image}`);
  for (const pair of [`${light}/${dark}`, `${dark}/${middle}`])
    await page.request.put(`${url}/api/v1/batches/${batches[0].id}/pairs/${pair}/ruling`, { data: { pick: "left" } });
  await judgeWith(await provider(), scratch, ["--replay", "--name", "careful"]);

  const table = page.getByRole("group", { name: "Judges side by side" });
  await expect(table.getByRole("columnheader")).toHaveText(["Measure", /^hasty/, /^careful/]);
  await expect(table.getByRole("row", { name: /other ruled pairs/ })).toContainText(
    /2 open[^]*1 same, 0 open, 1 opposite[^]*Too close to call/,
  );
  await expect(page.getByText("Picked the other")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Hold the others against").selectOption("Against careful");
  await expect(table.getByRole("columnheader")).toHaveText(["Measure", /^careful/, /^hasty/]);
  await page.getByLabel("Filter by folder").selectOption("other");
  await expect(table).toBeHidden();
  await page.getByLabel("Filter by folder").selectOption("acme");
  await page.getByRole("link", { name: /grey-200.png/ }).click();
  await expect(page.getByRole("list", { name: "History" })).toContainText(
    /Kept aside[^]*careful[^]*One has a brightness/,
  );
  await expectAccessible(page);
});
