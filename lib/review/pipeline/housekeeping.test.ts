import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { filesUnder, numberedImage, writeBatch } from "../../testing/batch.ts";
import { tiebreak } from "../../testing/cli.ts";
import { CLEAR, SPLIT } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";
import { answer, startTeam } from "../../testing/team.ts";

async function upload(api, name, folder) {
  const form = new FormData();
  for (const file of Object.keys(filesUnder(folder.root)))
    form.append("files", new Blob([readFileSync(path.join(folder.root, file))]), `${name}/${file}`);
  return (await (await api.upload("/batches", form)).json()).batches[0];
}

test("archived batches leave the queue, the sheet and the reports, and come back as they were", async () => {
  const root = scratch();
  const [open, ready, broken] = [SPLIT, CLEAR, CLEAR].map((games, n) => writeBatch(path.join(root, `b${n}`), games));
  writeFileSync(broken.file("verdict.json"), "{");
  const { lead, reviewers } = await startTeam(root, ["ann"]);
  const look = async () => ({
    stages: (await lead.get("/batches")).batches.map(({ name, stage }) => `${name} ${stage}`).sort(),
    sheet: (await lead.get("/contact-sheet")).total,
    judged: (await lead.get("/judge")).batches,
    waiting: [(await lead.get("/waiting")).count, (await reviewers[0].get("/waiting")).count],
    given: (await reviewers[0].get("/batches")).total,
    isDealt: (await reviewers[0].post("/tasks")).task !== null,
  });
  const [before, files] = [await look(), filesUnder(root)];
  expect(before).toMatchObject({ sheet: 1, waiting: [2, 1], isDealt: true });
  const batches = (await lead.get("/batches")).batches.map(({ id }) => id);

  expect(await lead.post("/archive", { batches: [...batches, "nothing"] })).toMatchObject({
    changed: 3,
    refused: [{ batch: "nothing" }],
  });
  const stages = ["b0 archived", "b1 archived", "b2 archived"];
  expect(await look()).toEqual({ stages, sheet: 0, judged: 0, waiting: [0, 0], given: 0, isDealt: false });
  expect((await tiebreak(open.root, "status", ".")).json.stage).toBe("archived");
  expect(ready.verdict().status).toBe("final");

  await lead.post("/archive", { batches, archived: false });
  expect(await look()).toEqual(before);
  expect(filesUnder(root)).toEqual(files);
});

test("deleting takes only what was received, and a batch in its place starts afresh", async () => {
  const root = scratch();
  const source = writeBatch(scratch(), SPLIT);
  const api = await startApi(root);
  const { id, received } = await upload(api, "fox", source);
  expect(received).toBe(true);
  await answer(api, id);
  await api.signOff(id);
  await expectRefusal(api.call("DELETE", `/batches/${id}?name=owl`), 409, "wrong-name");
  expect(await api.call("DELETE", `/batches/${id}?name=fox`)).toEqual({ left: [] });
  expect([existsSync(path.join(root, "fox")), (await api.get("/batches")).total]).toEqual([false, 0]);

  const again = await upload(api, "fox", source);
  expect(again).toMatchObject({ name: "fox", stage: "review", lostRulings: 0, id: expect.not.stringMatching(id) });
  for (const file of ["added.bmp", "1.bmp", "artwright/own.bmp"])
    writeFileSync(path.join(root, "fox", file), numberedImage(9));
  const { left } = await api.call("DELETE", `/batches/${again.id}?name=fox`);
  expect(left.sort()).toEqual(["1.bmp", "added.bmp", "artwright/own.bmp"]);
  expect((await api.get("/batches")).total).toBe(0);
  expect((await api.get("/audit")).entries[0].sentence).toBe("lead deleted fox");
});

test("a batch that was found in a folder is never deleted", async () => {
  const folder = writeBatch(path.join(scratch(), "fox"), CLEAR);
  const api = await startApi(path.dirname(folder.root));
  const files = filesUnder(folder.root);
  await expectRefusal(api.call("DELETE", `/batches/${api.id}?name=fox`), 409, "not-received");
  expect(filesUnder(folder.root)).toEqual(files);
});
