import { setTimeout } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { apiClient, PASSWORD, useLink } from "../lib/testing/api-client.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { CALLBACK, startIdentityProvider } from "../lib/testing/identity-provider.ts";
import { printedLinks } from "../lib/testing/serve.ts";
import { test as base, expect, expectAccessible } from "./support/fixtures.ts";

const test = base.extend({
  /** Starts a team's server with a real provider. */
  company: async ({ serve, scratch, browserErrors }, use) => {
    // A page may open its event stream just as its person signs out.
    browserErrors.allow(/401.*\/events/);
    const provider = await startIdentityProvider();
    writeBatch(scratch, [[0, 1, "split"]]);
    await use(async (settings, options) => {
      const env = { ...provider.env, TIEBREAK_OIDC_DOMAINS: "example.com", ...settings };
      const server = await serve([scratch], { args: ["--team"], env });
      provider.register(server.url, options);
      return { ...provider, server, link: printedLinks(server.output)[0] };
    });
    provider.close();
  },
});

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const signedIn = (page: Page, name: string) =>
  expect(page.getByRole("link", { name: `Your account: ${name}` })).toBeVisible();
const refused = (page: Page, why: string) => expect(page.getByRole("main").getByRole("alert")).toContainText(why);

/** Each step here loads a new page, whose buttons show before React has given them their handlers. */
async function ready(page: Page, name: string) {
  const hasHandlers = (element) => Object.keys(element).some((key) => key.startsWith("__reactProps"));
  await expect(async () => expect(await button(page, name).evaluate(hasHandlers)).toBe(true)).toPass();
}

async function press(page: Page, name: string) {
  await ready(page, name);
  await button(page, name).click();
}

async function atProvider(page: Page, start: string, login: string) {
  await press(page, `${start} with Example`);
  await page.getByLabel("Login").fill(login);
  await button(page, "Continue").click();
}

test("with passwords off, a lead and a newcomer get in, and a removed person does not", async ({
  page,
  browser,
  company,
}) => {
  const { server, link } = await company({ TIEBREAK_PASSWORDS: "off" });
  await page.goto(link);
  await expect(page.getByLabel("Password")).toHaveCount(0);
  await expectAccessible(page);
  await atProvider(page, "Join", "lead");
  await signedIn(page, "lead");

  const other = await (await browser.newContext()).newPage();
  await other.goto(`${server.url}/account`);
  await expect(other.getByLabel("Password")).toHaveCount(0);
  await atProvider(other, "Sign in", "newcomer");
  await expect(other.getByRole("heading", { name: "newcomer" })).toBeVisible();
  await expect(other.getByLabel("Current password")).toHaveCount(0);
  await press(other, "Sign out");
  // The provider remembers them.
  await press(other, "Sign in with Example");
  await signedIn(other, "newcomer");

  await page.reload();
  await expect(page.getByLabel("Role of newcomer")).toHaveValue("reviewer");
  await expect(page.getByRole("button", { name: /Reset password/ })).toHaveCount(0);
  await page.getByRole("button", { name: /^Remove/ }).click();
  await page
    .getByRole("dialog")
    .or(page.getByRole("alertdialog"))
    .getByRole("button", { name: /^Remove/ })
    .click();
  await expect(page.getByLabel("Role of newcomer")).toHaveCount(0);
  await other.reload();
  await press(other, "Sign in with Example");
  await refused(other, "You were removed from this team");
  await other.context().close();
});

test("a wrong state, an expired code and an unverified email are refused and logged", async ({ page, company }) => {
  let codeSeconds = 60;
  const { server, link, people, visit } = await company({}, { codeSeconds: () => codeSeconds });
  await useLink(apiClient(server.url), link, "lead");
  /** Begins in this browser, and gives the provider's answer without following it. */
  async function answer() {
    const { url } = await (await page.request.post(`${server.url}/api/v1/session/provider`)).json();
    return new URL(await visit(url, "lead"));
  }
  await page.goto(server.url);
  await expectAccessible(page);

  const altered = await answer();
  expect(altered.pathname).toBe(CALLBACK);
  altered.searchParams.set("state", `${altered.searchParams.get("state")}x`);
  await page.goto(altered.href);
  await refused(page, "was not begun in this browser");
  await expectAccessible(page);

  codeSeconds = 1;
  const expired = await answer();
  await setTimeout(2100);
  await page.goto(expired.href);
  await refused(page, "has run out");
  codeSeconds = 60;

  await press(page, "Try again with Example");
  await button(page, "Cancel").click();
  await refused(page, "was cancelled");

  people.unverified = { email: "lead@example.com", email_verified: false };
  await atProvider(page, "Try again", "unverified");
  await refused(page, "has not verified your email address");
  expect((await (await page.request.get(`${server.url}/api/v1/me`)).json()).user).toBeNull();

  people.unverified.email_verified = true;
  await atProvider(page, "Try again", "unverified");
  await signedIn(page, "lead");
  await page.goto(`${server.url}/account`);
  await press(page, "Sign out");
  await ready(page, "Sign in");
  await page.getByLabel("Email address").fill("lead@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Sign in");
  await signedIn(page, "lead");

  const failures = () => server.output.split("\n").filter((line) => line.includes('"sign-in failed"'));
  const reasons = ["wrong-state", "code-refused", "denied", "unverified-email"];
  await expect.poll(() => failures().map((line) => JSON.parse(line).reason)).toEqual(reasons);
  for (const { searchParams } of [altered, expired]) expect(server.output).not.toContain(searchParams.get("code"));
});
