import { once } from "node:events";
import { readdirSync, renameSync, symlinkSync, utimesSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sizeOnDisk } from "../../folder/disk/disk-use.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { writeFiles } from "../../testing/cli.ts";
import { scratch } from "../../testing/scratch.ts";
import { answer, startTeam } from "../../testing/team.ts";

const SPLIT = [[0, 1, "split"]];
const TOKEN = "a-token-for-prometheus";

const metricsOf = async (client) => (await (await client.raw("GET", "/metrics")).text()).split("\n");

test("a served folder that is gone fails /ready, and leaves /health alone", async () => {
  const { root } = writeBatch(path.join(scratch(), "served"), SPLIT);
  const api = await startApi(root);
  expect(await api.get("/ready")).toEqual({ ok: true, checks: { database: true, folders: true } });
  renameSync(root, `${root}-away`);
  const { checks, message } = await expectRefusal(api.get("/ready"), 503, "not-ready");
  expect(checks).toEqual({ database: true, folders: false });
  expect(message).not.toContain(root);
  expect(await api.get("/health")).toEqual({ ok: true });
  renameSync(`${root}-away`, root);
  expect(await api.get("/ready")).toMatchObject({ ok: true });
});

test("the metrics count votes, waiting batches and failed webhooks, for leads and the scraper alone", async () => {
  const root = scratch();
  for (const name of ["foxes", "owls"]) writeBatch(path.join(root, name), SPLIT);
  const { lead, reviewers, nobody, client, id } = await startTeam(root, ["ann"], { metricsToken: TOKEN });
  const scraper = client({ authorization: `Bearer ${TOKEN}` });
  expect(await metricsOf(scraper)).toContain('tiebreak_waiting_batches{for="reviewers"} 2');
  await answer(reviewers[0], id);
  const failing = createServer((_, response) => response.writeHead(500).end()).listen(0, "127.0.0.1");
  onTestFinished(() => void failing.close());
  await once(failing, "listening");
  const hook = await lead.post("/webhooks", {
    url: `http://127.0.0.1:${failing.address().port}`,
    events: ["batch.stale"],
  });
  await lead.post(`/webhooks/${hook.id}/test`);
  await expect
    .poll(() => metricsOf(lead))
    .toEqual(
      expect.arrayContaining([
        "tiebreak_votes_total 1",
        'tiebreak_waiting_batches{for="reviewers"} 1',
        'tiebreak_waiting_batches{for="lead"} 1',
        expect.stringMatching(/^tiebreak_webhook_failures_total [1-9]/),
        'tiebreak_webhook_deliveries{state="retrying"} 1',
      ]),
    );
  for (const stranger of [nobody, client({ authorization: `Bearer ${TOKEN}x` })])
    await expectRefusal(stranger.get("/metrics"), 401, "signed-out");
  await expectRefusal(reviewers[0].get("/metrics"), 403, "leads-only");
  await expectRefusal(scraper.get("/system"), 401, "signed-out");
});

test("clearing spares an upload under way, an image in use and whatever is no cache", async () => {
  const root = scratch();
  writeBatch(path.join(root, "foxes"), SPLIT);
  writeFiles(root, { ".tiebreak-upload-old/a": "12345", ".tiebreak-upload-new/a": "123" });
  utimesSync(path.join(root, ".tiebreak-upload-old"), 0, 0);
  const api = await startApi(root);
  const clear = async (what) => (await api.post("/system/clear", { what })).bytes;
  expect([await clear("renditions"), await clear("results")]).toEqual([0, 0]);
  writeFiles(api.dataDir, {
    [`results/${"a".repeat(64)}`]: "1234",
    "results/mine.txt": "",
    "tiebreak-before-x.db": "12",
  });
  await api.take(api.id);
  await api.post("/archive", { batches: [api.id] });
  const use = await api.get("/system/disk-use");
  expect(use).toMatchObject({ uploads: { bytes: 5, complete: true }, results: { bytes: 4 }, copies: { bytes: 2 } });
  expect(use.served.bytes - use.archived.bytes).toBe(8);
  expect(use.renditions.bytes).toBeGreaterThan(0);
  expect([await clear("uploads"), await clear("results"), await clear("renditions")]).toEqual([5, 4, 0]);
  expect(readdirSync(root)).toEqual([".tiebreak-upload-new", "foxes"]);
  expect(readdirSync(path.join(api.dataDir, "results"))).toEqual(["mine.txt"]);
  await expectRefusal(clear("served"), 400, "invalid");
  const { database } = await api.get("/system");
  expect(database.kind).toBe(process.env.TEST_ON_POSTGRES ? "PostgreSQL" : "SQLite");
  expect(database.bytes).toBeGreaterThan(0);
});

test("a size follows no link, counts nothing twice, and says when the time ran out", async () => {
  const root = scratch();
  writeFiles(root, { "a/b/c": "123", d: "12" });
  symlinkSync(root, path.join(root, "a", "loop"));
  expect(await sizeOnDisk([root, path.join(root, "a")])).toEqual({ bytes: 5, complete: true });
  expect(await sizeOnDisk([root], -1)).toEqual({ bytes: 0, complete: false });
});
