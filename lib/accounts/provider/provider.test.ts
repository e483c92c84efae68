import { expect, onTestFinished, test, vi } from "vitest";
import { writeLogTo } from "../../log/log.ts";
import { cookieOf, PASSWORD } from "../../testing/api-client.ts";
import { expectRefusal } from "../../testing/api.ts";
import { CALLBACK, startIdentityProvider } from "../../testing/identity-provider.ts";
import { scratch } from "../../testing/scratch.ts";
import { startEmptyTeam } from "../../testing/team.ts";
import { allowedIdentity } from "./identity.ts";
import { providerSettings } from "./settings.ts";

const secretOf = (link) => link.url.split("/").at(-1);
const DOMAIN = { TIEBREAK_OIDC_DOMAINS: "@Example.com, example.org" };

async function company(env = DOMAIN, { publicUrl, isUp = true } = {}) {
  const provider = await startIdentityProvider();
  const logged = [];
  writeLogTo((_level, message, fields) => logged.push({ message, ...fields }));
  onTestFinished(() => (provider.close(), writeLogTo(undefined)));
  if (isUp) provider.register(publicUrl ?? "http://localhost");
  const team = await startEmptyTeam(scratch(), { publicUrl, provider: providerSettings({ ...provider.env, ...env }) });
  async function leave(login, body = {}) {
    const begun = await team.nobody.raw("POST", "/session/provider", body);
    const { search } = new URL(await provider.visit((await begun.json()).url, login));
    return { search, cookie: cookieOf(begun) };
  }
  /** Gives a client with the cookie; or with `refused`, the reason. */
  async function comeBack({ search, cookie }) {
    const response = await team.client({ cookie }).raw("GET", CALLBACK + search);
    const page = response.headers.get("location");
    const client = team.client({ cookie: cookieOf(response) });
    const { user } = await client.get("/me");
    const refused = new URL(page, "http://localhost").searchParams.get("reason");
    expect([response.status, user === null]).toEqual([303, refused !== null]);
    return { ...client, ...user, page, refused, cookies: response.headers.getSetCookie() };
  }
  const signIn = async (login, body) => comeBack(await leave(login, body));
  const firstLead = async () => signIn("lead", { link: secretOf(await team.firstLink()) });
  return { ...team, ...provider, logged, leave, comeBack, signIn, firstLead };
}

test("the first lead comes by the printed link, and newcomers of an allowed domain get the role for newcomers", async () => {
  const { signIn, firstLead, people, logged } = await company();
  expect((await signIn("early")).refused).toBe("no-lead");
  const lead = await firstLead();
  expect(lead).toMatchObject({ id: "single-user", role: "lead" });
  const ann = await signIn("ann", { next: "/review?study=a" });
  expect(ann).toMatchObject({ name: "ann", role: "reviewer", page: "/review?study=a" });
  people.ann = { email: "renamed@example.org" };
  expect((await signIn("ann")).id).toBe(ann.id);
  people.other = { name: " ANN\n" };
  expect((await signIn("other")).name).toBe("ANN (other)");
  for (const email of ["bo@example.com.test", "bo@sub.example.com", "bo@notexample.com"]) {
    people.bo = { email };
    expect((await signIn("bo")).refused).toBe("wrong-domain");
    expect(logged.at(-1)).toEqual({
      message: "sign-in failed",
      way: "provider",
      reason: "wrong-domain",
      account: email,
    });
  }
  expect((await lead.get("/audit")).entries.map(({ sentence }) => sentence).slice(1)).toEqual([
    "ann signed in",
    "ann joined the team through the provider as a reviewer",
    "lead became the first lead",
  ]);
});

test("groups are checked at each sign-in, and newcomers may be leads", async () => {
  const { signIn, firstLead, people } = await company({
    TIEBREAK_OIDC_GROUPS: "Art Team,qa",
    TIEBREAK_OIDC_ROLE: "Lead",
  });
  Object.assign(people, { lead: { groups: "qa" }, ann: { groups: ["all", "Art Team"] } });
  await firstLead();
  expect((await signIn("ann")).role).toBe("lead");
  people.ann = { groups: ["all", "Art"] };
  for (const login of ["ann", "bo"]) expect((await signIn(login)).refused).toBe("wrong-group");
});

test("with no domain and no group, a newcomer needs an invitation, which works once", async () => {
  const { signIn, firstLead, leave, comeBack } = await company({});
  const lead = await firstLead();
  expect((await signIn("ann")).refused).toBe("not-invited");
  const link = secretOf(await lead.post("/invitations", { role: "lead" }));
  const late = await leave("bo", { link });
  expect((await signIn("ann", { link })).role).toBe("lead");
  expect((await comeBack(late)).refused).toBe("dead-link");
});

test("an account is linked only by a verified address, and to one person at the provider", async () => {
  const { signIn, join, firstLink, people, nobody } = await company();
  const lee = await join(await firstLink(), "lee");
  for (const email_verified of [false, "false", undefined]) {
    people.x = { email: "lee@example.com", email_verified };
    expect((await signIn("x")).refused).toBe("unverified-email");
  }
  people.x = { email: undefined };
  expect((await signIn("x")).refused).toBe("no-email");
  people.x = { email: "Lee@Example.com" };
  expect(await signIn("x")).toMatchObject({ id: lee.id, name: "lee", role: "lead" });
  expect((await signIn("lee")).refused).toBe("other-identity");
  expect((await nobody.post("/session", { email: "lee@example.com", password: PASSWORD })).user.id).toBe(lee.id);
});

test("a removed person stays out, under another address too, until they are invited", async () => {
  const { signIn, firstLead, people, add } = await company();
  const [lead, ann, bo] = [await firstLead(), await signIn("ann"), await add("bo")];
  for (const { id } of [ann, bo]) await lead.call("DELETE", `/people/${id}`);
  await expectRefusal(ann.get("/batches"), 401, "signed-out");
  for (const login of ["ann", "bo"]) expect((await signIn(login)).refused).toBe("removed");
  people.ann = { email: "new@example.com" };
  expect((await signIn("ann")).refused).toBe("removed");
  expect((await signIn("ann", { link: secretOf(await lead.post("/invitations")) })).id).toBe(ann.id);
  expect((await signIn("ann")).id).toBe(ann.id);
  await expectRefusal(ann.get("/batches"), 401, "signed-out");
});

test("an answer counts once, in time, and only in the browser that asked", async () => {
  const { leave, comeBack, firstLead, signIn } = await company(DOMAIN, { publicUrl: "https://review.example.com" });
  await firstLead();
  const [one, two] = [await leave("ann"), await leave("ann")];
  for (const cookie of ["", two.cookie, `${one.cookie}00`])
    expect((await comeBack({ ...one, cookie })).refused).toBe("wrong-state");
  const both = await Promise.all([one, two].map((tab) => comeBack({ ...tab, cookie: `${one.cookie}; ${two.cookie}` })));
  expect(both).toMatchObject([{ name: "ann" }, { id: both[0].id }]);
  expect(both[0].cookies).toEqual([
    expect.stringMatching(/Max-Age=0.*Secure/),
    expect.stringMatching(/HttpOnly.*Secure/),
  ]);
  expect((await comeBack(one)).refused).toBe("code-refused");
  for (const next of ["//example.org", "/\\example.org", "https://example.org", "/\t/example.org"])
    expect((await signIn("ann", { next })).page).toBe("/");

  const slow = await leave("ann");
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 16 * 60_000);
  onTestFinished(() => clock.mockRestore());
  expect((await comeBack(slow)).refused).toBe("wrong-state");
});

test("first sign-ins of one person that cross each other all lead to one account", async () => {
  const { leave, comeBack, firstLead } = await company(DOMAIN);
  await firstLead();
  const tabs = await Promise.all(Array.from({ length: 8 }, () => leave("ann")));
  const arrived = await Promise.all(tabs.map(comeBack));
  expect(arrived.map(({ name, id }) => [name, id])).toEqual(tabs.map(() => ["ann", arrived[0].id]));
});

test("with passwords off, none is taken, set or reset", async () => {
  const { firstLead, nobody } = await company({ TIEBREAK_PASSWORDS: "off" });
  const lead = await firstLead();
  const person = { name: "bo", email: "bo@example.com", password: PASSWORD };
  const link = secretOf(await lead.post("/invitations"));
  await expectRefusal(nobody.post("/session", person), 403, "passwords-off");
  await expectRefusal(nobody.post(`/links/${link}`, person), 403, "passwords-off");
  await expectRefusal(lead.post(`/people/${lead.id}/reset`), 403, "passwords-off");
  await expectRefusal(
    lead.call("PUT", "/me/password", { current: PASSWORD, password: PASSWORD }),
    403,
    "passwords-off",
  );
  expect((await lead.get("/people")).people).toHaveLength(1);
});

test("a reset link gives a password to somebody who has none, and ends when they change it", async () => {
  const { firstLead, signIn, join, nobody } = await company();
  const [lead, first] = [await firstLead(), await signIn("ann")];
  await expectRefusal(nobody.post("/session", { email: "ann@example.com", password: PASSWORD }), 401, "wrong-password");
  const ann = await join(await lead.post(`/people/${first.id}/reset`), "ann");
  expect((await signIn("ann")).id).toBe(ann.id);
  const unused = secretOf(await lead.post(`/people/${ann.id}/reset`));
  await ann.call("PUT", "/me/password", { current: PASSWORD, password: `new ${PASSWORD}` });
  await expectRefusal(nobody.post(`/links/${unused}`, { password: PASSWORD }), 404, "dead-link");
});

test("a provider that is down or refuses the secret is named in the log, and needs no restart", async () => {
  const { nobody, register, signIn, logged } = await company(
    { TIEBREAK_OIDC_CLIENT_SECRET: "mistyped" },
    { isUp: false },
  );
  await expectRefusal(nobody.post("/session/provider"), 503, "provider-failed");
  expect(logged.at(-1)).toMatchObject({ message: "sign-in provider failed", cause: expect.stringContaining("503") });
  register("http://localhost");
  expect((await signIn("ann")).refused).toBe("provider-failed");
  expect(logged.at(-2).cause).toMatch(/secret|invalid_client/);
});

const BASE = { TIEBREAK_OIDC_ISSUER: "https://id.example.com", TIEBREAK_OIDC_CLIENT_ID: "a" };

test("claims may be nested or named otherwise, and a verification counts only for the address beside it", () => {
  const names = { TIEBREAK_OIDC_GROUPS_CLAIM: "realm_access.roles", TIEBREAK_OIDC_VERIFIED_CLAIM: "xms_edov" };
  const settings = providerSettings({ ...BASE, ...names, TIEBREAK_OIDC_GROUPS: "art" });
  const token = { iss: "i", sub: "s", email: "a@example.com", realm_access: { roles: ["art"] } };
  expect(allowedIdentity([{ ...token, xms_edov: true }], settings)).toMatchObject({ email: token.email, name: "a" });
  expect(allowedIdentity([token, { email: "b@example.com", xms_edov: true }], settings).email).toBe("b@example.com");
  expect(() => allowedIdentity([token, { xms_edov: true }], settings)).toThrow("not verified");
});

test("a setting that is wrong is refused by name", () => {
  for (const [env, cause] of [
    [{ TIEBREAK_PASSWORDS: "off" }, "nobody could sign in"],
    [{ ...BASE, TIEBREAK_PASSWORDS: "never" }, "on or off"],
    [{ ...BASE, TIEBREAK_OIDC_CLIENT_ID: " " }, "CLIENT_ID is not"],
    [{ ...BASE, TIEBREAK_OIDC_ISSUER: "http://id.example.com" }, "takes an https address"],
    [{ ...BASE, TIEBREAK_OIDC_GROUP: "art" }, "TIEBREAK_OIDC_GROUP is no setting"],
    [{ ...BASE, TIEBREAK_OIDC_DOMAINS: "*.example.com" }, "not *.example.com"],
    [{ ...BASE, TIEBREAK_OIDC_ROLE: "admin" }, "lead or reviewer"],
  ])
    expect(() => providerSettings(env)).toThrow(cause);
  expect(() => providerSettings(BASE, false)).toThrow("needs --team");
  expect(providerSettings({ TIEBREAK_OIDC_ISSUER: "", TIEBREAK_PASSWORDS: "" })).toBeNull();
});
