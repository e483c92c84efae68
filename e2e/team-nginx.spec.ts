import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseEnv, promisify } from "node:util";
import type { Page } from "@playwright/test";
import { PASSWORD } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { bmp } from "../lib/testing/bmp.ts";
import { hasPostgres, startPostgres } from "../lib/testing/postgres.ts";
import { builtCli } from "../lib/testing/serve.ts";
import { findNginx } from "../lib/tooling/nginx.mjs";
import { test as base, expect, expectAccessible } from "./support/fixtures.ts";
import { freePorts, startNginx } from "./support/nginx.ts";
import { join, printedLink, setUpTeam, SPLITS, taskShown } from "./support/team.ts";

const SETTINGS = parseEnv(readFileSync(path.resolve(import.meta.dirname, "../deploy/tiebreak.env"), "utf8"));

/** Two servers on one PostgreSQL database, set up by the shipped environment, behind the shipped nginx.conf. */
const test = base.extend({
  site: async ({ scratch, serve }, use) => {
    const [served, postgres, ports] = [path.join(scratch, "served"), await startPostgres(), await freePorts(2)];
    mkdirSync(served);
    const origin = `https://127.0.0.1:${ports[1]}`;
    const env = { ...SETTINGS, TIEBREAK_DIRS: served, TIEBREAK_PUBLIC_URL: origin, DATABASE_URL: postgres.url };
    try {
      const servers = [await serve([], { env }), await serve([], { env })];
      const behind = servers.map(({ port }) => port);
      const nginx = await startNginx(path.join(scratch, "nginx"), ports, behind);
      await use({ origin, plainPort: ports[0], served, servers, nginx });
      await nginx.stop();
      for (const server of servers) await server.kill();
    } finally {
      await postgres.dispose();
    }
  },
});

test.skip(!findNginx() || !hasPostgres, "needs nginx and PostgreSQL");
test.use({ ignoreHTTPSErrors: true });

async function voteEqual(page: Page) {
  await taskShown(page);
  await page.keyboard.press("e");
}

test("the setting up of a team is the same through nginx", async ({ page, site: { served, servers, origin } }) => {
  writeBatch(path.join(served, "client", "batch"), SPLITS);
  expect(printedLink(servers[1])).toContain(origin);
  await setUpTeam(page, printedLink(servers[1]));
  await page.goto("about:blank");
});

test("a team works through nginx, over TLS, with two servers behind it", async ({
  page: lead,
  browser,
  scratch,
  site: { origin, plainPort, served, servers, nginx },
  browserErrors,
}) => {
  test.slow();
  const api = `${origin}/api/v1`;
  const firstLink = printedLink(servers[1]);
  await join(lead, firstLink, "lead");
  expect(await lead.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
  expect(await lead.evaluate(() => performance.getEntriesByType("navigation")[0].nextHopProtocol)).toBe("h2");
  await lead.getByRole("button", { name: "Make invitation link" }).click();
  const invitation = await lead.getByRole("textbox", { name: "Link" }).inputValue();
  await lead.request.patch(`${api}/defaults`, { data: { reviewers: "everyone", goal: { kind: "everything" } } });
  const made = await lead.request.post(`${api}/tokens`, { data: { name: "farm", folder: "farm" } });
  const { token } = await made.json();

  await test.step("a large push shows on an open page", async () => {
    const listening = lead.waitForResponse("**/events");
    await lead.goto(origin);
    await listening;
    const local = writeBatch(path.join(scratch, "local"), SPLITS);
    const large = bmp(4096, 4096, randomBytes(4 * 4096 * 4096));
    writeFileSync(path.join(local.root, "large.bmp"), large);
    const env = { ...process.env, TIEBREAK_TOKEN: token, NODE_EXTRA_CA_CERTS: nginx.certificate };
    await promisify(execFile)(process.execPath, [builtCli, "push", local.root, origin, "--name", "farm/foxes"], {
      env,
    });
    expect(readFileSync(path.join(served, "farm/foxes/large.bmp")).equals(large)).toBe(true);
    await expect(lead.getByRole("link", { name: "farm/foxes", exact: true })).toBeVisible();
    await expect(lead.getByRole("button", { name: "To review 1" })).toBeVisible();
  });

  const rulings = () =>
    readFileSync(path.join(served, "farm/foxes/artwright/matches.jsonl"), "utf8").match(/human:ann/g);
  const elsewhere = await browser.newContext({ ignoreHTTPSErrors: true });
  browserErrors.watch(elsewhere);
  const ann = await elsewhere.newPage();

  await test.step("a reviewer joins and votes, and both servers answer", async () => {
    await join(ann, invitation, "ann");
    await ann.getByRole("link", { name: /^Review.*farm\/foxes/ }).click();
    await voteEqual(ann);
    await expect.poll(rulings).toHaveLength(1);
    for (const { output } of servers) expect(output).toContain('"user":"ann"');
  });

  await test.step("with one server killed, votes go on and the lead's page follows", async () => {
    browserErrors.allow(/net::ERR_|502/);
    await servers[0].kill();
    await voteEqual(ann);
    await expect.poll(rulings).toHaveLength(2);
    await voteEqual(ann);
    await expect(ann.getByRole("heading", { name: "Nothing left to review" })).toBeVisible();
    await expect.poll(rulings).toHaveLength(3);
    await expect(lead.getByRole("button", { name: "To review 0" })).toBeVisible();
    await lead.goto(`${origin}/settings/system`);
    await expect(lead.getByText(/^PostgreSQL \d+/)).toBeVisible();
    await expectAccessible(lead);
  });

  await test.step("strangers get little, and the logs agree and hold no secret", async () => {
    // An empty room keeps asking for work, and would be refused.
    await ann.close();
    await elsewhere.clearCookies();
    expect((await elsewhere.request.get(`${api}/metrics`)).status()).toBe(401);
    const redirect = await elsewhere.request.get(`http://127.0.0.1:${plainPort}/team`, { maxRedirects: 0 });
    expect(redirect.headers().location).toBe("https://127.0.0.1/team");
    const answer = await elsewhere.request.get(`${api}/me`);
    await expect.poll(nginx.logs).toContain(answer.headers()["x-request-id"]);
    await expect.poll(() => servers[1].output).toContain(answer.headers()["x-request-id"]);
    const logged = servers.flatMap(({ output }) => output.split("\n").filter((line) => !line.startsWith("Open this")));
    for (const secret of [PASSWORD, token, ...[firstLink, invitation].map((link) => link.split("/").at(-1))])
      expect(logged.join("\n") + nginx.logs()).not.toContain(secret);
  });
  await elsewhere.close();
  await lead.goto("about:blank");
});
