import path from "node:path";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { WEBHOOK_TYPES } from "../../contract/webhook-types.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { CLEAR, SPLIT } from "../../testing/fixtures.ts";
import { startReceiver } from "../../testing/receiver.ts";
import { scratch } from "../../testing/scratch.ts";
import { answer, startTeam } from "../../testing/team.ts";
import { RETRY_AFTER_MS } from "./sender.ts";

async function listening(api, options = {}, reply = undefined) {
  const receiver = await startReceiver(reply);
  onTestFinished(receiver.close);
  const hook = await api.post("/webhooks", { url: receiver.url, events: WEBHOOK_TYPES, ...options });
  const deliveries = async (client = api) => (await client.get(`/webhooks/${hook.id}/deliveries`)).deliveries;
  return {
    ...receiver,
    hook,
    deliveries,
    heard: (...types) => expect.poll(receiver.types).toEqual(types.map((type) => `batch.${type}`)),
  };
}

test("a batch's whole way is told once, signed, with what wait prints", async () => {
  const root = scratch();
  writeBatch(path.join(root, "old"), SPLIT);
  const api = await startApi(root);
  const { hook, messages, heard } = await listening(api);
  expect(JSON.stringify(await api.get("/webhooks"))).not.toContain(hook.secret);

  const folder = writeBatch(path.join(root, "acme/fox"), SPLIT);
  await heard("needs_review");
  const { id } = messages[0].data;
  expect(new Webhook(hook.secret).verify(messages[0].raw, messages[0].headers)).toEqual({
    type: "batch.needs_review",
    timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
    data: {
      id,
      name: "acme/fox",
      round: 1,
      stage: "review",
      headline: "One more answer should settle the winner.",
      link: `http://localhost/batches/${id}`,
    },
  });
  await answer(api, id);
  await heard("needs_review", "ready");
  await api.signOff(id, { result: "sent back", request: "More snow" });
  const { outcome } = await api.get(`/batches/${id}/outcome`);
  // At once, so that no listing of the batch need ever say that it was sent back.
  folder.addImage(3, { isListed: true });
  await heard("needs_review", "ready", "sent_back", "needs_review");
  expect(messages[2].data).toMatchObject({ ...outcome, stage: "sent-back", request: { text: "More snow" } });
  expect(messages[3].data.round).toBe(2);

  await api.signOff(id, { acceptOpen: true });
  folder.editVerdict(() => ({ brief: "another" }));
  await heard("needs_review", "ready", "sent_back", "needs_review", "accepted", "stale");
  await api.signOff(id, { result: "rejected" });
  await expect.poll(() => messages.at(-1).type).toBe("batch.rejected");
  expect(messages).toHaveLength(7);
});

test("a webhook hears only its events, under its folder", async () => {
  const root = scratch();
  const api = await startApi(root);
  const { messages, deliveries } = await listening(api, { folder: "/acme/", events: ["batch.ready"] });
  for (const [name, games] of [
    ["acme2/a", CLEAR],
    ["acme/b", SPLIT],
    ["acme/c", CLEAR],
  ])
    writeBatch(path.join(root, name), games);
  await api.get("/batches");
  await expect.poll(() => messages.map(({ data }) => data.name)).toEqual(["acme/c"]);
  expect(await deliveries()).toHaveLength(1);
});

test("three votes that differ are told once", async () => {
  const { lead, reviewers, id } = await startTeam(writeBatch(scratch(), SPLIT).root, ["a", "b", "c"], {
    rule: "agreement",
  });
  const { heard, deliveries } = await listening(lead, { events: ["batch.disputed"] });
  await answer(reviewers[0], id, [0, 1]);
  await answer(reviewers[1], id, [1, 0]);
  expect(await deliveries()).toEqual([]);
  const task = await answer(reviewers[2], id, { pick: "tie" });
  await reviewers[2].vote(task, { pick: "tie", note: "really" });
  await heard("disputed");
  expect(await deliveries()).toHaveLength(1);
});

test("a message that fails is sent again under its id, and outlasts a restart", async () => {
  const folder = writeBatch(scratch(), CLEAR);
  const api = await startApi(folder.root);
  const statuses = [500, 302];
  const { hook, messages, deliveries } = await listening(api, {}, () => statuses.shift() ?? 204);
  await api.signOff(api.id);
  await expect
    .poll(deliveries)
    .toMatchObject([{ state: "waiting", attempts: 2, answer: "302, a redirect, which is not followed" }]);
  await api.runtime.close();

  const again = await startApi(folder.root, { dataDir: api.dataDir });
  const [{ id }] = await deliveries(again);
  await again.post(`/webhooks/${hook.id}/deliveries/${id}/retry`);
  await expect.poll(() => deliveries(again)).toMatchObject([{ state: "arrived", attempts: 3, nextAt: null }]);
  expect(messages.map(({ path, headers }) => [path, headers["webhook-id"]])).toEqual(Array(3).fill(["/hook", id]));
  expect(RETRY_AFTER_MS.reduce((sum, pause) => sum + pause)).toBeGreaterThan(24 * 3_600_000);
});

test("what a judge did while no server ran is told at the next start, and nothing twice", async () => {
  const root = scratch();
  const api = await startApi(root);
  const { heard, deliveries } = await listening(api);
  writeBatch(path.join(root, "a"), SPLIT);
  await heard("needs_review");
  await expect.poll(deliveries).toMatchObject([{ state: "arrived" }]);
  await api.runtime.close();
  writeBatch(path.join(root, "b"), CLEAR);
  await startApi(root, { dataDir: api.dataDir });
  await heard("needs_review", "ready");
});

test("of two servers on one database, one tells each thing", async () => {
  const root = scratch();
  const first = await startApi(root);
  const second = await startApi(root, { dataDir: first.dataDir });
  const { messages, deliveries } = await listening(first);
  for (let n = 0; n < 6; n++) writeBatch(path.join(root, `b${n}`), SPLIT);
  for (const api of [first, second]) await api.get("/batches").then(() => api.runtime.webhooks.wake());
  await expect.poll(deliveries).toMatchObject(Array(6).fill({ state: "arrived", attempts: 1 }));
  expect(messages).toHaveLength(6);
});

test("a receiver that never answers delays neither a sign-off nor another webhook", async () => {
  const api = await startApi(writeBatch(scratch(), CLEAR).root);
  const stuck = await listening(api, {}, () => new Promise(() => undefined));
  const quick = await listening(api);
  await api.post(`/webhooks/${stuck.hook.id}/test`);
  await expect.poll(stuck.types).toEqual(["webhook.test"]);
  await api.signOff(api.id);
  await quick.heard("accepted");
  expect(await stuck.deliveries()).toMatchObject([{ attempts: 0 }, { attempts: 1, answer: null }]);
});

test("thirty batches that come together make one chat message, in which names stay text", async () => {
  const root = scratch();
  const api = await startApi(root);
  const { messages, deliveries } = await listening(api, { format: "slack" });
  for (let n = 0; n < 30; n++) {
    writeBatch(path.join(root, n === 0 ? "a&b" : `batch-${n}`), SPLIT);
    if (n % 10 === 9) await api.get("/batches");
  }
  await expect.poll(deliveries).toMatchObject([{ state: "arrived", events: { length: 30 } }]);
  expect(messages).toHaveLength(1);
  expect(Object.keys(JSON.parse(messages[0].raw))).toEqual(["text"]);
  expect(messages[0].text).toMatch(/^News of 30 batches:\n[^]*<http:\/\/localhost\/batches\/\w+\|a&amp;b>: One more/);
});

test("a team's server refuses a private address, also for a webhook that was allowed before", async () => {
  const root = scratch();
  const allowing = await startApi(root);
  const { url, hook, messages, deliveries } = await listening(allowing);
  await allowing.runtime.close();
  const api = await startApi(root, { dataDir: allowing.dataDir, guardsWebhooks: true });
  await expectRefusal(api.post("/webhooks", { url, events: ["batch.ready"] }), 400, "private-address");
  await api.post(`/webhooks/${hook.id}/test`);
  await expect.poll(() => deliveries(api)).toMatchObject([{ answer: expect.stringContaining("not a public address") }]);
  expect(messages).toEqual([]);
  for (const wrong of [{ url: "ftp://example.com" }, { events: [] }, { events: ["batch.made"] }, { folder: "../x" }]) {
    await expectRefusal(api.post("/webhooks", { url, events: ["batch.ready"], ...wrong }), 400, "invalid");
  }
});
