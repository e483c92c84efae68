import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { verifyFolder } from "../../folder/results/verify.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { CLEAR } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";

const MISFIT = [{ id: "A", verdict: "DOES NOT FIT", hard_fails: ["no fox"] }];

function writeBatches() {
  const root = scratch();
  const write = (name, games, verdict) => writeBatch(path.join(root, name), games, { verdict });
  return {
    root,
    clear: write("may/clear", CLEAR, { created: "2026-05-01T09:00:00" }),
    others: [
      write("may/unfinished", CLEAR, { created: "2026-05-02T23:59:59", status: "draft" }),
      write("june/misfit", CLEAR, { created: "2026-06-01T00:00:00", fit: MISFIT }),
      write("june/Océan", [[0, 1, "split"]], { created: "2026-06-02T09:00:00" }),
    ],
  };
}

/** Lists the batches, and waits for what that sets off. */
async function settle(api) {
  await api.get("/batches");
  await api.runtime.autoAccept.idle();
}

test("once it is switched on, only a finished, certain and unblocked batch is accepted, and only once", async () => {
  const { root, clear, others } = writeBatches();
  const servers = [await startApi(root), await startApi(root)];
  await settle(servers[0]);
  expect(existsSync(clear.file("review.jsonl"))).toBe(false);

  await Promise.all(
    servers.map((api) => api.call("PATCH", "/signoff-settings", { autoAccept: true }).then(() => settle(api))),
  );
  expect(clear.rows("review.jsonl")).toMatchObject([{ type: "signoff", automatic: true, chosen: [{ file: "0.bmp" }] }]);
  expect(clear.verdict().review.signoff).toMatchObject({ result: "accepted", automatic: true });
  expect(await verifyFolder(clear.workDir)).toMatchObject({ holds: true, warnings: [] });
  expect(others.filter(({ file }) => existsSync(file("review.jsonl")))).toEqual([]);

  await servers[0].post(`/batches/${servers[0].id}/reopen`);
  await Promise.all(servers.map(settle));
  expect(clear.rows("review.jsonl").map(({ type }) => type)).toEqual(["signoff", "reopen"]);
});

test("the list filters by state, path and date, and comes in pages", async () => {
  const api = await startApi(writeBatches().root);
  await api.signOff(api.id);
  const names = async (query) => (await api.get(`/batches?${query}`)).batches.map(({ name }) => path.basename(name));
  expect(await names("")).toEqual(["clear", "unfinished", "misfit", "Océan"]);
  expect(await names("state=open,signed-off")).toEqual(["clear", "Océan"]);
  expect(await names(`path=${encodeURIComponent("E/oce\u0301")}`)).toEqual(["Océan"]);
  expect(await names("from=2026-05-02&to=2026-06-01")).toEqual(["unfinished", "misfit"]);
  expect(await names("order=newest&offset=1&limit=2")).toEqual(["misfit", "unfinished"]);
  expect(await api.get("/batches?path=may&state=ready&limit=0")).toMatchObject({
    total: 1,
    counts: { ready: 1, "signed-off": 1, open: 0 },
  });
  await expectRefusal(api.get("/batches?state=done"), 400, "invalid");
  await expectRefusal(api.get("/batches?from=1/5/2026"), 400, "invalid");
});

test("the contact sheet has each ready batch with its winner, its runner-up and what blocks it", async () => {
  const api = await startApi(writeBatches().root);
  const { batches, total } = await api.get("/contact-sheet?offset=1");
  expect(total).toBe(3);
  expect(batches).toMatchObject([
    {
      brief: "a test brief",
      winners: [{ file: "0.bmp" }],
      runnersUp: [{ file: "1.bmp" }],
      blockers: [{ code: "not-shown" }],
    },
    { blockers: [{ code: "does-not-fit" }, { code: "not-shown" }] },
  ]);
});
