import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../contract/limits.ts";
import { cookieOf, PASSWORD, voteFor } from "../testing/api-client.ts";
import { expectRefusal } from "../testing/api.ts";
import { writeBatch } from "../testing/batch.ts";
import { scratch } from "../testing/scratch.ts";
import { startEmptyTeam } from "../testing/team.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

async function withLead(options) {
  const team = await startEmptyTeam(writeBatch(scratch(), [[0, 1, "split"]]).root, options);
  return { ...team, lead: await team.join(await team.firstLink(), "lead") };
}

function later(milliseconds) {
  vi.setSystemTime(Date.now() + milliseconds);
  onTestFinished(() => vi.useRealTimers());
}

const secretOf = (link) => link.url.split("/").at(-1);
const signIn = (team, email, password = PASSWORD) => team.nobody.post("/session", { email, password });

test("of the links printed before there is a lead, one makes a lead, once", async () => {
  const team = await startEmptyTeam(scratch());
  const links = [await team.firstLink(), await team.firstLink()];
  const tries = await Promise.allSettled([links[0], links[0], links[1]].map((link, n) => team.join(link, `p${n}`)));
  expect(tries.flatMap(({ value }) => value?.role ?? [])).toEqual(["lead"]);
  expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["dead-link", "dead-link"]);
  expect(await team.firstLink()).toBeNull();
});

test("the first lead finds what was done without accounts, and can undo it", async () => {
  const folder = writeBatch(scratch(), [[0, 1, "split"]]);
  const team = await startEmptyTeam(folder.root);
  const task = await team.single.take(team.id);
  await team.single.vote(task, voteFor(task));
  const lead = await team.join(await team.firstLink(), "lead");
  expect((await lead.get(`/batches/${team.id}/answers`)).answers).toMatchObject([{ task: { id: task.id } }]);
  expect((await lead.ranking(team.id)).abstained).toEqual([]);
  await lead.undo(task);
  expect((await lead.ranking(team.id)).abstained).toHaveLength(1);
});

test("an invitation gives its role, survives a refused try, and then is spent", async () => {
  const team = await withLead();
  const link = await team.lead.post("/invitations", { label: "new" });
  const route = `/links/${secretOf(link)}`;
  expect(await team.nobody.get(route)).toEqual({ kind: "invitation", role: "reviewer", label: "new" });
  await expectRefusal(
    team.nobody.post(route, { name: "x", email: " LEAD@example.com", password: PASSWORD }),
    409,
    "taken",
  );
  await expectRefusal(
    team.nobody.post(route, { name: "lead", email: "x@example.com", password: PASSWORD }),
    409,
    "taken",
  );
  await expectRefusal(
    team.nobody.post(route, { name: "x", email: "x@example.com", password: "short" }),
    400,
    "invalid",
  );
  await expectRefusal(team.nobody.post(route, { password: PASSWORD }), 400, "invalid");
  const joined = await team.nobody.post(route, {
    name: " Zoe\u0301 ",
    email: "x@example.com",
    password: PASSWORD,
    role: "lead",
  });
  expect(joined.user).toMatchObject({ name: "Zoé", role: "reviewer" });
  await expectRefusal(team.join(link, "second"), 404, "dead-link");
  expect((await signIn(team, " X@Example.com ")).user.id).toBe(joined.user.id);
});

test("an invitation can be withdrawn, and invitations and sign-ins run out", async () => {
  const team = await withLead();
  const [withdrawn, old] = [await team.lead.post("/invitations"), await team.lead.post("/invitations")];
  await team.lead.call("DELETE", `/invitations/${withdrawn.id}`);
  await expectRefusal(team.join(withdrawn, "a"), 404, "dead-link");
  later(LIMITS.invitationDays * DAY_MS + 1);
  await expectRefusal(team.join(old, "a"), 404, "dead-link");
  expect((await team.lead.get("/people")).invitations).toEqual([]);
  later(LIMITS.signInDays * DAY_MS);
  await expectRefusal(team.lead.get("/people"), 401, "signed-out");
});

test("a reset link sets the password and ends earlier sign-ins", async () => {
  const team = await withLead();
  const reviewer = await team.join(await team.lead.post("/invitations"), "a");
  await reviewer.get("/batches");
  const link = await team.lead.post(`/people/${reviewer.id}/reset`);
  await team.nobody.post(`/links/${secretOf(link)}`, { password: "another long password" });
  await expectRefusal(reviewer.get("/batches"), 401, "signed-out");
  await expectRefusal(signIn(team, "a@example.com"), 401, "wrong-password");
  expect((await signIn(team, "a@example.com", "another long password")).user.id).toBe(reviewer.id);
});

test("a reset link ends after its day, and leaves the password as it was", async () => {
  const team = await withLead();
  const link = await team.lead.post(`/people/${team.lead.id}/reset`);
  later(LIMITS.resetDays * DAY_MS + 1);
  const use = team.nobody.post(`/links/${secretOf(link)}`, { password: "another long password" });
  await expect(use).rejects.toMatchObject({ code: "dead-link" });
  expect((await signIn(team, "lead@example.com")).user.id).toBe(team.lead.id);
});

test("changing a password takes the current one, and signing out ends the sign-in", async () => {
  const team = await withLead();
  const change = (current) => ({ current, password: "another long password" });
  await expectRefusal(team.lead.call("PUT", "/me/password", change("a guess")), 401, "wrong-password");
  const renewed = team.client({ cookie: cookieOf(await team.lead.raw("PUT", "/me/password", change(PASSWORD))) });
  await expectRefusal(team.lead.get("/people"), 401, "signed-out");
  await renewed.call("DELETE", "/session");
  expect(await renewed.get("/me")).toEqual({ team: true, user: null });
});

test("wrong passwords are limited by account, across instances, for a while", async () => {
  const team = await withLead();
  const other = await startEmptyTeam(scratch(), { dataDir: team.single.dataDir });
  expect(
    (
      await other
        .client({
          cookie: cookieOf(
            await team.nobody.raw("POST", "/session", { email: "lead@example.com", password: PASSWORD }),
          ),
        })
        .get("/me")
    ).user.name,
  ).toBe("lead");
  for (let n = 0; n < LIMITS.passwordAttempts; n++) {
    await expectRefusal(signIn(n % 2 ? team : other, "lead@example.com", "a guess"), 401, "wrong-password");
  }
  await expectRefusal(signIn(team, "lead@example.com"), 429, "too-many-attempts");
  await expectRefusal(signIn(team, "unknown@example.com"), 401, "wrong-password");
  later(LIMITS.passwordAttemptMinutes * 60_000 + 1);
  await signIn(team, "lead@example.com");
});

test("a token acts as its owner until it is revoked", async () => {
  const team = await withLead();
  const reviewer = await team.add("a");
  const { id, token } = await team.lead.post("/tokens", { name: "pipeline" });
  const script = team.client({ authorization: `Bearer ${token}` });
  await script.post("/invitations");
  expect((await script.get("/audit")).entries[0]).toMatchObject({ actor: { name: "lead" }, token: "pipeline" });
  expect((await reviewer.get("/tokens")).tokens).toMatchObject([{ owner: "a" }]);
  await expectRefusal(reviewer.call("DELETE", `/tokens/${id}`), 404, "unknown-token");
  await team.lead.call("DELETE", `/tokens/${id}`);
  await expectRefusal(script.get("/batches"), 401, "signed-out");
});

test("no password, token or link is stored or audited as it is", async () => {
  const team = await withLead();
  const [used, unused] = [await team.lead.post("/invitations"), await team.lead.post("/invitations")];
  await team.join(used, "a");
  const { token } = await team.lead.post("/tokens", { name: "pipeline" });
  await team.lead.call("PUT", "/me/password", { current: PASSWORD, password: `new ${PASSWORD}` });
  const tables = ["user", "account", "link", "apiToken", "auditEntry"];
  const stored = JSON.stringify(await Promise.all(tables.map((table) => team.db[table].findMany())));
  expect(stored).toContain("pipeline");
  for (const secret of [PASSWORD, token, secretOf(used), secretOf(unused)]) expect(stored).not.toContain(secret);
});

test("removing a lead ends every way in that they had, and nobody removes themselves", async () => {
  const team = await withLead();
  const leaver = await team.join(await team.lead.post("/invitations", { role: "lead" }), "a");
  const script = team.client({ authorization: `Bearer ${(await leaver.post("/tokens", { name: "t" })).token}` });
  const theirLink = await leaver.post("/invitations", { role: "lead" });
  await expectRefusal(leaver.call("DELETE", `/people/${leaver.id}`), 409, "own-account");
  await expectRefusal(leaver.call("PUT", `/people/${leaver.id}/role`, { role: "reviewer" }), 409, "own-account");
  await team.lead.call("DELETE", `/people/${leaver.id}`);
  for (const client of [leaver, script]) await expectRefusal(client.get("/batches"), 401, "signed-out");
  await expectRefusal(signIn(team, "a@example.com"), 401, "wrong-password");
  await expectRefusal(team.join(theirLink, "b"), 404, "dead-link");
  expect((await team.join(await team.lead.post("/invitations"), "a")).id).toBe(leaver.id);
  for (const client of [leaver, script]) await expectRefusal(client.get("/batches"), 401, "signed-out");
});

test("with a public URL, links name it and the cookie needs TLS", async () => {
  const team = await withLead({ publicUrl: "https://review.example.com" });
  expect((await team.lead.post("/invitations")).url).toMatch(/^https:\/\/review\.example\.com\/join\/[\w-]{43}$/);
  const response = await team.nobody.raw("POST", "/session", { email: "lead@example.com", password: PASSWORD });
  expect(response.headers.get("set-cookie")).toMatch(/^__Secure-tiebreak\..*HttpOnly; Secure; SameSite=Lax/);
});

test("a server without accounts makes none", async () => {
  const { single } = await startEmptyTeam(scratch());
  expect(await single.get("/me")).toMatchObject({ team: false, user: { role: "lead" } });
  await expectRefusal(single.post("/invitations"), 409, "needs-team");
  await expectRefusal(single.post("/tokens", { name: "t" }), 409, "needs-team");
});
