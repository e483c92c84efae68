import path from "node:path";
import type { Page } from "@playwright/test";
import { apiClient, PASSWORD, useLink, voteFor } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import type { TestServer } from "../lib/testing/serve.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { button, join, printedLink, setUpTeam, SPLITS, taskShown } from "./support/team.ts";

const rulings = (folder) => folder.rows("matches.jsonl").filter(({ review }) => review);

async function signIn(page: Page, name: string) {
  await page.getByLabel("Email address").fill(`${name}@example.com`);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign in").click();
}

/** Someone who works through the API. */
async function member(server: TestServer, link: string, name: string) {
  const { user, cookie } = await useLink(apiClient(server.url), link, name);
  return { ...apiClient(server.url, fetch, { cookie }), ...user };
}

/** A lead with no browser, and a reviewer in `page` with a task on screen. */
async function reviewing(page: Page, server: TestServer) {
  const lead = await member(server, printedLink(server), "lead");
  await lead.call("PATCH", "/defaults", { reviewers: "everyone", goal: { kind: "everything" } });
  await join(page, (await lead.post("/invitations")).url, "reviewer");
  await page.getByRole("link", { name: "Review batch" }).click();
  await taskShown(page);
  return lead;
}

test("a lead sets up a team, and a reviewer finds nothing that is for leads", async ({ page, scratch, serve }) => {
  writeBatch(path.join(scratch, "client", "batch"), SPLITS);
  await setUpTeam(page, printedLink(await serve([scratch], { args: ["--team"] })));
});

test("a lead rules on a disagreement, and excludes a reviewer", async ({ page, scratch, serve, browserErrors }) => {
  const folder = writeBatch(path.join(scratch, "batch"), [[0, 1, "split"]]);
  const server = await serve([scratch], { args: ["--team"] });
  // As if another account had filled the browser's cache: the server hears of no image being shown.
  for (const { file, sha256 } of folder.images) {
    await page.route(`**/images/${sha256}?size=original`, (route) =>
      route.fulfill({ path: path.join(folder.root, file) }),
    );
  }
  browserErrors.allow(/409/);
  await join(page, printedLink(server), "lead");
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Batches" }).click();
  await page.getByRole("link", { name: "batch", exact: true }).click();
  await page.getByRole("navigation", { name: "Batch" }).getByRole("link", { name: "Team" }).click();
  await page.getByLabel("Given to").selectOption("Everyone");
  await page.getByLabel("A decision takes").selectOption("agreement");
  await button(page, "Save").click();
  await expect(page.getByText("Saved.")).toBeVisible();

  for (const [name, pick] of [
    ["first", "tie"],
    ["second", "left"],
  ]) {
    const link = await (await page.request.post(`${server.url}/api/v1/invitations`)).json();
    const reviewer = await member(server, link.url, name);
    await reviewer.vote(await reviewer.take((await reviewer.get("/batches")).batches[0].id), {
      pick,
      note: `<b>${name}</b> says so`,
    });
  }
  await expect(page.getByText("Reviewers differ on 1 open question")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "See and rule" }).click();
  await expect(page.getByText("<b>second</b> says so")).toBeVisible();
  await expect(button(page, /^(Left|Top) is better/)).toBeEnabled();
  await expectAccessible(page);
  const chosen = /\d\.bmp/.exec((await page.getByText(/^(Left|Top): /).textContent())!)![0];
  await Promise.all([page.waitForRequest(/uncached/), button(page, /^(Left|Top) is better/).click()]);
  await expect(page.getByRole("heading", { name: "Nothing waits for you" })).toBeVisible();
  expect(rulings(folder)).toMatchObject([
    { judge: "human:lead", winner_sha256: folder.images.find(({ file }) => file === chosen).sha256 },
  ]);

  await button(page, /^Settled/).click();
  await expect(page).toHaveURL(/show=settled.*question=|question=.*show=settled/);
  await page.reload();
  await expect(page.getByText("<b>second</b> says so")).toBeVisible();

  await page.goto(`${server.url}/team/reviewers`);
  await button(page, "Exclude the votes of second").click();
  await page.getByRole("dialog").getByRole("button", { name: "Exclude" }).click();
  await expect(page.getByRole("row", { name: /second Excluded/ })).toBeVisible();
  await expectAccessible(page);
});

test("only the lead replaces the disagreement on screen", async ({ page, scratch, serve }) => {
  const folder = writeBatch(path.join(scratch, "batch"), SPLITS);
  const server = await serve([scratch], { args: ["--team"] });
  await join(page, printedLink(server), "lead");
  const api = `${server.url}/api/v1`;
  await page.request.patch(`${api}/defaults`, {
    data: { reviewers: "everyone", rule: "agreement", goal: { kind: "everything" } },
  });
  const [{ id }] = (await (await page.request.get(`${api}/batches`)).json()).batches;
  for (const pick of ["tie", "left"]) {
    const reviewer = await member(server, (await (await page.request.post(`${api}/invitations`)).json()).url, pick);
    for (let left = SPLITS.length; left > 0; left--) await reviewer.vote(await reviewer.take(id), { pick });
  }
  await page.goto(`${server.url}/disagreements`);
  await button(page, "Next").click();
  await expect(page.getByText("2 of 3")).toBeVisible();
  await page.reload();
  await expect(page.getByText("2 of 3")).toBeVisible();
  await expect(button(page, "Equal")).toBeEnabled();
  await page.getByLabel("Note for the ruling").fill("half typed");

  const shown = await page.locator("figcaption").allTextContents();
  const [left, right] = shown.map((text) => folder.images.find(({ file }) => text.endsWith(file)).sha256);
  await page.request.put(`${api}/batches/${id}/pairs/${left}/${right}/ruling`, { data: { pick: "tie" } });
  await expect(page.getByText("Changed meanwhile")).toBeVisible();
  await expect(page.getByLabel("Note for the ruling")).toHaveValue("half typed");
  await button(page, "Next").click();
  await expect(page.getByText("2 of 2")).toBeVisible();
  await button(page, "Equal").click();
  await expect(page.getByText("1 of 1")).toBeVisible();
});

test("votes outlast a crash of the server, each once", async ({ page, scratch, serve, browserErrors }) => {
  browserErrors.allow(/net::ERR_/);
  const folder = writeBatch(path.join(scratch, "batch"), SPLITS);
  const server = await serve([scratch], { args: ["--team"] });
  await reviewing(page, server);
  await page.keyboard.press("e");
  await expect.poll(() => rulings(folder).length).toBe(1);
  await taskShown(page);
  await server.kill();
  await page.keyboard.press("e");
  await expect(page.getByText(/not sent yet/)).toBeVisible();
  await server.start();
  await expect(page.getByText(/not sent yet/)).toBeHidden({ timeout: 30_000 });
  expect(new Set(rulings(folder).map(({ pair }) => pair)).size).toBe(2);
  expect(rulings(folder)).toHaveLength(2);
});

test("a vote after the sign-in ended is sent once the reviewer is back", async ({
  page,
  scratch,
  serve,
  browserErrors,
}) => {
  browserErrors.allow(/401/);
  const folder = writeBatch(path.join(scratch, "batch"), SPLITS);
  await reviewing(page, await serve([scratch], { args: ["--team"] }));
  await page.waitForLoadState("load");
  await page.context().clearCookies();
  await page.keyboard.press("e");
  await expect(page.getByText("Your sign-in has ended.")).toBeVisible();
  expect(rulings(folder)).toEqual([]);

  // Somebody else uses this browser meanwhile.
  await signIn(page, "lead");
  await taskShown(page);
  await page.context().clearCookies();
  await page.reload();
  await signIn(page, "reviewer");
  await expect.poll(() => rulings(folder)).toMatchObject([{ judge: "human:reviewer", winner: null }]);
  await taskShown(page);
});

test("an upload after the sign-in ended leads to the sign-in", async ({ page, scratch, serve, browserErrors }) => {
  browserErrors.allow(/401/);
  writeBatch(path.join(scratch, "batch"), SPLITS);
  const server = await serve([scratch], { args: ["--team"] });
  await join(page, printedLink(server), "lead");
  await page.goto(server.url);
  await page.getByRole("link", { name: "batch", exact: true }).click();
  await button(page, "Import").click();
  await expect(page.getByLabel("Goal")).toBeVisible();
  await page.context().clearCookies();
  await page.getByLabel("File").setInputFiles({ name: "looks.csv", mimeType: "text/csv", buffer: Buffer.from("left") });
  await expect(page.getByText("Your sign-in has ended.")).toBeVisible();
  await signIn(page, "lead");
  await expect(button(page, "Import")).toBeVisible();
});

test("a lead rules on a cycle that reviewers dispute", async ({ page, scratch, serve }) => {
  const folder = writeBatch(path.join(scratch, "batch"), [
    [0, 1, "a"],
    [1, 2, "a"],
    [0, 2, "b"],
  ]);
  const server = await serve([scratch], { args: ["--team"] });
  await join(page, printedLink(server), "lead");
  const api = `${server.url}/api/v1`;
  await page.request.patch(`${api}/defaults`, { data: { reviewers: "everyone", rule: "agreement" } });
  for (const [name, best] of Object.entries({ first: [0, 1, 2], second: [1, 2, 0], third: [2, 0, 1] })) {
    const reviewer = await member(server, (await (await page.request.post(`${api}/invitations`)).json()).url, name);
    const task = await reviewer.take((await reviewer.get("/batches")).batches[0].id);
    await reviewer.vote(task, voteFor(task, best));
  }
  await page.goto(`${server.url}/disagreements`);
  await expect(page.getByText("Waits for you", { exact: true })).toBeVisible();
  const choice = button(page, "Right › Left › Middle");
  await expect(choice).toBeEnabled();
  await expectAccessible(page);
  const fileAt = async (place) => /\d\.bmp/.exec((await page.getByText(`${place}: `).textContent())!)![0];
  const chosen = await Promise.all(["Right", "Left", "Middle"].map(fileAt));
  await choice.click();
  await expect(page.getByRole("heading", { name: "Nothing waits for you" })).toBeVisible();
  expect(new Set(rulings(folder).map(({ judge }) => judge))).toEqual(new Set(["human:lead"]));
  const { batches } = await (await page.request.get(`${api}/batches`)).json();
  const { ranking } = await (await page.request.get(`${api}/batches/${batches[0].id}/ranking`)).json();
  expect(ranking.map(({ file }) => file)).toEqual(chosen);
});

test("an open page follows a promotion and a removal, and then stops asking", async ({
  page,
  scratch,
  serve,
  browserErrors,
}) => {
  browserErrors.allow(/401/);
  writeBatch(path.join(scratch, "batch"), SPLITS);
  const server = await serve([scratch], { args: ["--team"] });
  const lead = await member(server, printedLink(server), "lead");
  const listening = page.waitForResponse("**/events");
  await join(page, (await lead.post("/invitations")).url, "ann");
  await listening;
  const { id } = (await lead.get("/people")).people.find(({ name }) => name === "ann");
  await lead.call("PUT", `/people/${id}/role`, { role: "lead" });
  await expect(page.getByRole("link", { name: "Contact sheet" })).toBeVisible();
  await lead.call("DELETE", `/people/${id}`);
  await expect(button(page, "Sign in")).toBeVisible();
  await expect(page.waitForRequest("**/events", { timeout: 4000 })).rejects.toThrow(/Timeout/);
});
