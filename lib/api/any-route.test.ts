import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../testing/api-client.ts";
import { expectRefusal, startApi } from "../testing/api.ts";
import { writeBatch } from "../testing/batch.ts";
import { scratch } from "../testing/scratch.ts";
import { teamOn } from "../testing/team.ts";
import { ROUTES } from "./routes.ts";

const SPLIT = [[0, 1, "split"]];

async function scene() {
  const team = await teamOn(SPLIT, 0);
  const { task } = await team.lead.post(`/batches/${team.id}/tasks`);
  const [left, right] = team.folder.images.map(({ sha256 }) => sha256);
  const values = { batch: team.id, task: task.id, sha256: left, left, right };
  return { ...team, task, address: (route) => route.path.replace(/:(\w+)/g, (_, name) => values[name] ?? "0") };
}

test("HEAD answers as GET does, but sends, shows and downloads nothing", async () => {
  const { lead, nobody, db, address } = await scene();
  const reading = ROUTES.filter(({ method }) => method === "GET");
  const addresses = reading.map((route) => address(route) + (route.path.endsWith("/export") ? "?format=verdict" : ""));
  const describe = ({ status, headers }) => [status, headers.get("content-type")];
  const entries = await db.auditEntry.count();
  const heads = [];
  for (const url of addresses) heads.push(await lead.raw("HEAD", url));
  expect(heads.filter(({ body }) => body !== null)).toEqual([]);
  expect([await db.auditEntry.count(), await db.showing.count()]).toEqual([entries, 0]);
  for (const [at, url] of addresses.entries()) {
    const got = await lead.raw("GET", url);
    await got.body.cancel();
    expect(describe(heads[at]), url).toEqual(describe(got));
  }
  expect((await nobody.raw("HEAD", "/batches")).status).toBe(401);
  expect((await lead.raw("DELETE", "/health")).headers.get("allow")).toBe("GET, HEAD");
  expect((await lead.raw("HEAD", "/pushes")).status).toBe(405);
});

test("no value in a query makes a route fail", async () => {
  const { lead, address } = await scene();
  for (const route of ROUTES.filter(({ query }) => query?.shape)) {
    for (const key of Object.keys(route.query.shape)) {
      const url = `${address(route)}?${key}=`;
      const { message } = await expectRefusal(lead.call(route.method, `${url}a%00`), 400, "invalid");
      expect(message).toBe(`${key}: must not hold a null character`);
      for (const value of ["99999999999", "-1", "%ED%A0%80"]) {
        const response = await lead.raw(route.method, url + value);
        await response.body.cancel();
        expect(response.status, `${route.method} ${url}${value}`).toBeLessThan(500);
      }
    }
  }
});

test("a null character in a body is refused, but costs nobody their vote", async () => {
  const { lead, nobody, task } = await scene();
  await expectRefusal(lead.post("/tokens", { name: "a\0" }), 400, "invalid");
  await expectRefusal(lead.post("/invitations", { label: "a\0" }), 400, "invalid");
  await expectRefusal(lead.call("PATCH", "/defaults", { folder: "a\0", lease: 60 }), 400, "invalid");
  await expectRefusal(nobody.post("/session", { email: "a\0@example.com", password: "any" }), 400, "invalid");
  await lead.post("/tokens", { name: "a\\u0000" });
  await lead.see(task);
  await lead.vote(task, { ...voteFor(task), note: "a\0b" });
  expect((await lead.get("/audit")).entries[0].note).toBe("a\0b");
});

test("defaults or a webhook for a folder that is not there are taken, with a warning", async () => {
  const root = scratch();
  writeBatch(path.join(root, "acme", "foxes"), SPLIT);
  const api = await startApi(root);
  const set = (folder) => api.call("PATCH", "/defaults", { folder, lease: 60 });
  for (const folder of ["", "acme", "acme/foxes"]) expect(await set(folder)).toEqual({ ok: true });
  for (const folder of ["amce", "acme/foxes/0.bmp"])
    expect(await set(folder)).toEqual({ ok: true, warnings: [expect.stringContaining(`no folder "${folder}"`)] });
  const hook = (folder) => api.post("/webhooks", { url: "http://127.0.0.1/", events: ["batch.stale"], folder });
  expect((await hook("amce")).warnings).toHaveLength(1);
  expect(await hook("acme")).not.toHaveProperty("warnings");
});
