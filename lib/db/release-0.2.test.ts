import { cpSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { accountFor } from "../accounts/provider/account-for.ts";
import { providerSettings } from "../accounts/provider/settings.ts";
import { cookieOf, PASSWORD, voteFor } from "../testing/api-client.ts";
import { expectRefusal } from "../testing/api.ts";
import { filesUnder } from "../testing/batch.ts";
import { readText, tiebreak } from "../testing/cli.ts";
import { databaseFor, query } from "../testing/postgres.ts";
import { startReceiver } from "../testing/receiver.ts";
import { scratch } from "../testing/scratch.ts";
import { answerStudy } from "../testing/study.ts";
import { startEmptyTeam } from "../testing/team.ts";
import { unzipInto } from "../testing/zip.ts";
import { withDatabase } from "./backup/stores.ts";
import { openDatabase } from "./database.ts";

// What release 0.2 stored for a scripted team. Never change it, and never make it again.
//   data/          The database that a server on SQLite left.
//   batches.zip    The folder that it served. `acme/owl` was pushed and accepted. `acme/fox` was sent back, and is in
//                  round 2. `judged` has the built-in judge's checks and a replay, and `study` has tags, a goal and
//                  drawn answers. The other two are `imported` and `archived`.
//   expected.json  What that server answered, less its headlines and links, and the secrets that it gave out.
//   backup.zip     Its backup folder, made while a webhook's message was waiting.
//   batch/         The pipeline's copy of `acme/owl` after a pull, which lib/runtime/stored-data.test.ts opens.
//   postgres.zip   The same work done on PostgreSQL: a plain `dump.sql`, with its own `batches/` and `expected.json`.
const released = path.resolve(import.meta.dirname, "../../e2e/fixtures/release-0.2");

const MINUTE = 60_000;
const TWENTY_YEARS = 20 * 365 * 24 * 60 * MINUTE;

/** The last digits of a fraction may differ between machines. */
const roughly = (_key, value) => (typeof value === "number" && value % 1 !== 0 ? expect.closeTo(value, 6) : value);

async function unpack(zip, folder = scratch()) {
  await unzipInto(folder, readFileSync(path.join(released, zip)));
  return folder;
}

const expectedIn = (folder) => JSON.parse(readText(folder, "expected.json"), roughly);

/** The batches of the server on SQLite, at another path, and a database that is still empty. */
async function copyBatches() {
  const [batches, dataDir] = [await unpack("batches.zip", path.join(scratch(), "batches")), scratch()];
  return { batches, dataDir, url: await databaseFor(dataDir), expected: expectedIn(released) };
}

async function copyRelease() {
  const copy = await copyBatches();
  if (!copy.url) {
    cpSync(path.join(released, "data"), copy.dataDir, { recursive: true });
    return copy;
  }
  const folder = await unpack("postgres.zip");
  await query(copy.url, readText(folder, "dump.sql"));
  return { ...copy, batches: path.join(folder, "batches"), expected: expectedIn(folder) };
}

/** Sessions, links, leases and sent messages all run out, so the clock is set by the time of the fixture. */
async function serve({ batches, dataDir, url, expected }, after = MINUTE) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(expected.at) + after, shouldAdvanceTime: true });
  const receiver = await startReceiver();
  onTestFinished(() => (receiver.close(), void vi.useRealTimers()));
  // Anything may be listening at the stored address by now, so it is replaced before a server can send to it.
  await withDatabase(openDatabase(dataDir, url), (db) => db.webhook.updateMany({ data: { url: receiver.url } }));
  const team = await startEmptyTeam(batches, { dataDir });
  return {
    ...team,
    receiver,
    withOldCookie: (name) => team.client({ cookie: expected.cookies[name] }),
    withToken: (name) => team.client({ authorization: `Bearer ${expected.tokens[name]}` }),
    async signIn(name) {
      const response = await team.nobody.raw("POST", "/session", { email: `${name}@example.com`, password: PASSWORD });
      return team.client({ cookie: cookieOf(response) });
    },
  };
}

async function expectRecordedAnswers(server, { answers }) {
  for (const [name, byRoute] of Object.entries(answers)) {
    for (const [route, answer] of Object.entries(byRoute))
      expect(await server.withOldCookie(name).get(route), route).toMatchObject(answer);
  }
}

async function expectVerified(folder) {
  expect(await tiebreak(folder, "verify", ".")).toMatchObject({ code: 0, stderr: "", json: { holds: true } });
}

test("every table keeps its rows", async () => {
  const { dataDir, url, expected } = await copyRelease();
  await withDatabase(openDatabase(dataDir, url), async (db) => {
    for (const [table, count] of Object.entries(expected.counts)) expect(await db[table].count(), table).toBe(count);
  });
});

test("the server answers as it did, changes no file, and announces nothing again", async () => {
  const copy = await copyRelease();
  const before = filesUnder(copy.batches);
  const server = await serve(copy);
  await server.single.runtime.webhooks.wake();
  await expectRecordedAnswers(server, copy.expected);
  expect(filesUnder(copy.batches)).toEqual(before);
  expect(server.receiver.messages).toEqual([]);
  await expectVerified(path.join(copy.batches, "acme/owl"));
});

test("tokens, links and the provider's account let in those whom they did", async () => {
  const copy = await copyRelease();
  const { ids, links, issuer } = copy.expected;
  const { withToken, signIn, join, nobody, db } = await serve(copy);
  expect((await withToken("lead").get("/me")).user).toMatchObject({ name: "lead", role: "lead" });
  const outcomeOf = (name) => withToken("pipeline").get(`/batches/${ids[name]}/outcome`);
  expect((await outcomeOf("acme/owl")).outcome).toMatchObject({ result: "accepted" });
  await expectRefusal(outcomeOf("judged"), 404, "unknown-batch");
  for (const shutOut of [withToken("revoked"), await signIn("former")])
    await expect(shutOut.get("/batches")).rejects.toMatchObject({ status: 401 });

  expect(await join({ url: links.invitation }, "invited")).toMatchObject({ name: "invited", role: "reviewer" });
  expect((await nobody.post(`/links/${links.reset}`, { password: "another password" })).user.name).toBe("second");

  // With another address, only the stored link to the provider can find the account.
  const identity = { issuer, subject: "second", email: "renamed@example.com", name: "renamed" };
  const settings = providerSettings({ TIEBREAK_OIDC_ISSUER: issuer, TIEBREAK_OIDC_CLIENT_ID: "tiebreak" });
  expect(await accountFor(db, identity, settings)).toMatchObject({ how: "known", actor: { name: "second" } });
});

test("twenty years on, sessions and links have run out, passwords work, and the work goes on", async () => {
  const copy = await copyRelease();
  const { ids, links, webhook, leased } = copy.expected;
  const { withOldCookie, withToken, signIn, nobody, receiver } = await serve(copy, TWENTY_YEARS);
  await expect(withOldCookie("lead").get("/batches")).rejects.toMatchObject({ status: 401 });
  await expectRefusal(nobody.get(`/links/${links.invitation}`), 404, "dead-link");
  const [lead, reviewer, second] = [await signIn("lead"), await signIn("reviewer"), await signIn("second")];

  // The folder's rule asks for two votes that agree, and the fixture has the first.
  const fox = ids["acme/fox"];
  const before = await lead.ranking(fox);
  await second.vote(leased, voteFor(leased));
  expect((await lead.ranking(fox)).abstained).toHaveLength(before.abstained.length - 1);

  await lead.signOff(fox);
  const { outcome } = await withToken("pipeline").get(`/batches/${fox}/outcome`);
  expect(outcome).toMatchObject({ result: "accepted", round: 2, chosen: ["a.png"] });
  await expectVerified(path.join(copy.batches, "acme/fox"));
  await expect.poll(receiver.types).toContain("batch.accepted");
  const { raw, headers } = receiver.messages.find(({ type }) => type === "batch.accepted");
  expect(new Webhook(webhook.secret).verify(raw, headers)).toMatchObject({ data: { id: fox, round: 2 } });

  await answerStudy(reviewer, "study", voteFor, 1);
  expect((await lead.get("/leaderboard?folder=study")).counts.drawn).toBe(4);
});

test("the backup restores at another path, and its waiting message is sent", async () => {
  const copy = await copyBatches();
  const { batches, dataDir, url, expected } = copy;
  for (const name of Object.keys(expected.ids)) rmSync(path.join(batches, name, "artwright"), { recursive: true });
  const backup = await unpack("backup.zip");
  vi.stubEnv("DATABASE_URL", url);
  onTestFinished(() => void vi.unstubAllEnvs());
  const moved = `${expected.directory}=${batches}`;
  expect(await tiebreak(backup, "restore", ".", "--data", dataDir, "--moved", moved)).toMatchObject({
    code: 0,
    json: { database: url ? "postgres" : "sqlite", workFolders: { written: Object.keys(expected.ids).length } },
  });

  const server = await serve(copy);
  const { id, waitingInBackup } = expected.webhook;
  const newest = async () => (await server.withOldCookie("lead").get(`/webhooks/${id}/deliveries`)).deliveries[0];
  await expect.poll(newest).toMatchObject({ id: waitingInBackup, state: "arrived" });
  expect(server.receiver.messages).toMatchObject([{ headers: { "webhook-id": waitingInBackup } }]);
  await expectRecordedAnswers(server, expected);
  await expectVerified(path.join(batches, "acme/owl"));
});
