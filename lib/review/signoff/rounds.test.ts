import { utimesSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { verifyFolder } from "../../folder/results/verify.ts";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { numberOf, writeBatch } from "../../testing/batch.ts";
import { readText, tiebreak } from "../../testing/cli.ts";
import { CLEAR, roundRobin } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";

const BOX = { x: 0.1, y: 0.2, width: 0.3, height: 0.4 };
const JUDGED = {
  fit: [{ id: "A", verdict: "FITS WITH FIXES", checks: [{ check: "snow", pass: false, region: "the ground" }] }],
  fixes: [
    { id: "A", channel: "prompt", fix: "Name the snow", prompt: { model: null, text: "a fox in snow", diff: "" } },
  ],
};

async function sentBack(games = CLEAR, options = {}) {
  const folder = writeBatch(scratch(), games);
  const before = folder.addImage(40, { file: "mask.bmp" });
  const api = await startApi(folder.root, options);
  await api.signOff(api.id, { result: "sent back", request: "More snow" });
  const batch = `/batches/${api.id}`;
  const onSheet = async () => (await api.get("/contact-sheet")).batches.length;
  return { folder, api, batch, before, onSheet };
}

/** Answers as someone who prefers the images in this order. Gives the pairs that were asked. */
async function settle(api, best) {
  const asked = [];
  for (let deal; (deal = await api.post("/tasks")).task;) {
    await api.see(deal.task);
    asked.push(deal.task.images.map(numberOf).sort((x, y) => x - y));
    await api.vote(deal.task, voteFor(deal.task, best));
  }
  return asked;
}

test("one request sends a batch back, and the pipeline gets what the draft showed", async () => {
  const folder = writeBatch(scratch(), CLEAR, { verdict: JUDGED });
  const api = await startApi(folder.root);
  await expectRefusal(api.signOff(api.id, { result: "sent back", reason: "a note" }), 409, "signoff-refused");
  const wish = { request: "More *snow*", regions: [{ file: "0.bmp", box: BOX }] };
  const draft = await api.post(`/batches/${api.id}/signoff/draft`, wish);
  expect(folder.verdict().review).toBeUndefined();
  await api.signOff(api.id, { result: "sent back", ...wish });

  const { code, json } = await tiebreak(folder.root, "wait", ".");
  const { by, at, subject, automatic, chosen, ok, ...rest } = json;
  expect({ code, ...rest }).toEqual({ code: 3, ...draft });
  expect(json.request).toMatchObject({
    text: "More *snow*",
    regions: [{ file: "0.bmp", box: BOX, region: "10–40% across, 20–60% down" }],
  });
  const judgement = readText(folder.file("JUDGEMENT.md"));
  expect(judgement).toContain(
    "HANDOFF to the image maker: More \\*snow\\* — Region: 0.bmp, 10–40% across, 20–60% down",
  );
  expect(judgement).toContain(
    "HANDOFF to the image maker: prompt fix on A (0.bmp): Name the snow — Prompt: a fox in snow",
  );
  expect(judgement).toContain("- FAIL (not classed): snow — Region: the ground");
  expect(await verifyFolder(folder.workDir)).toMatchObject({ holds: true, warnings: [] });
  expect((await tiebreak(folder.root, "wait", ".", "--round", "2", "--timeout", "0")).code).toBe(5);
});

test("the draft has the classes that go with the request", async () => {
  const api = await startApi(writeBatch(scratch(), CLEAR, { verdict: JUDGED }).root);
  const faults = [{ file: "0.bmp", check: "snow", class: "image fault", why: "It is green" }];
  const { fit } = await api.post(`/batches/${api.id}/signoff/draft`, { faults });
  await api.signOff(api.id, { result: "sent back", faults });
  expect(JSON.stringify(fit)).toContain("It is green");
  expect((await api.get(`/batches/${api.id}/outcome`)).outcome.fit).toEqual(fit);
});

test("a batch that was sent back stays off the sheet, even when reopened, until it has a new candidate", async () => {
  const { folder, api, batch, onSheet } = await sentBack(CLEAR, { autoAcceptAfterMs: 0 });
  await api.call("PATCH", "/signoff-settings", { autoAccept: true });
  expect(await api.post(`${batch}/reopen`)).toMatchObject({ round: 2, joined: [] });
  expect(await api.get(batch)).toMatchObject({ stage: "sent-back", round: 2, signoff: null });
  await api.runtime.autoAccept.idle();
  expect([await onSheet(), (await api.get(batch)).signoff]).toEqual([0, null]);

  folder.addImage(3, { isListed: true });
  await expect.poll(async () => (await api.get(batch)).stage).toBe("review");
  await settle(api, [3, 0, 1, 2]);
  await expect
    .poll(async () => (await api.get(batch)).signoff)
    .toMatchObject({ automatic: true, round: 2, chosen: ["3.bmp"] });
});

test("the judge's new image opens the next round, which remembers the request", async () => {
  const { folder, api, batch } = await sentBack();
  const loose = folder.addImage(5);
  folder.addGame(folder.addImage(3), folder.images[0], "split");
  await expect.poll(async () => (await api.get("/batches")).batches[0]).toMatchObject({ stage: "review", round: 2 });
  expect((await api.take(api.id)).batch.request).toEqual({ round: 1, text: "More snow" });
  expect(await api.get(`${batch}/signoff`)).toMatchObject({
    sentBack: { round: 1, request: { text: "More snow" }, leaders: [{ file: "0.bmp" }], newImages: 1 },
    newFiles: [loose],
  });
  for (let again = 0; again < 2; again++) {
    expect(await api.post(`${batch}/reopen`)).toEqual({
      ok: true,
      round: 2,
      joined: expect.arrayContaining(["3.bmp", "5.bmp"]),
    });
  }
  expect(readText(folder.file("JUDGEMENT.md")).match(/^## .*/gm)).toEqual([
    "## Round 1: sent back",
    "## Round 2: reopened",
  ]);
});

test("whether a loose file is new goes by its hash, and never by its date", async () => {
  const { folder, api, batch, before } = await sentBack();
  const fresh = folder.addImage(3, { file: "round2/3.bmp" });
  utimesSync(path.join(folder.root, fresh.file), 1000, 1000);
  utimesSync(path.join(folder.root, before.file), 4e9, 4e9);
  const { stage, newFiles } = await api.get(`${batch}/signoff`);
  expect({ stage, newFiles }).toMatchObject({ stage: "sent-back", newFiles: [fresh] });
  expect((await api.raw("GET", `${newFiles[0].image}?size=thumb`)).status).toBe(200);
  expect((await tiebreak(folder.root, "reopen", ".")).json).toEqual({ round: 2, joined: [fresh.file], ok: true });
  expect((await tiebreak(folder.root, "reopen", ".")).json).toEqual({
    ok: false,
    error: "this batch is not signed off",
  });
  expect(await api.get(batch)).toMatchObject({ stage: "review", round: 2, images: 4 });
});

test("a winner that was sent back is not ready, and the sign-off says why", async () => {
  const { folder, api, batch } = await sentBack();
  folder.addImage(3, { isListed: true });
  await expect.poll(async () => (await api.get(batch)).round).toBe(2);
  await settle(api, [0, 3, 1, 2]);
  expect(await api.get(`${batch}/signoff`)).toMatchObject({
    stage: "decide",
    cautions: [
      { code: "not-new", message: "0.bmp is the same image that won when the batch was sent back in round 1" },
    ],
  });
  expect((await api.signOff(api.id)).signoff).toMatchObject({ result: "accepted", round: 2 });
});

test.each([
  [4, 2],
  [8, 2],
  [8, 4],
  [16, 3],
])("after %i images, %i new ones meet each other and then the old leader", async (size, count) => {
  const fresh = Array.from({ length: count }, (_, n) => 20 + n);
  const old = Array.from({ length: size }, (_, n) => n);
  for (const best of [
    [...fresh, ...old],
    [...old, ...fresh],
  ]) {
    const { folder, api, batch } = await sentBack(roundRobin(size, () => "a"));
    for (const number of fresh) folder.addImage(number);
    await api.post(`${batch}/reopen`);
    const asked = await settle(api, best);
    expect(
      asked
        .slice(0, count - 1)
        .flat()
        .filter((number) => number < 20),
    ).toEqual([]);
    expect(asked[count - 1]).toEqual([0, 20]);
    expect((await api.ranking(api.id)).ranking[0].file).toBe(`${best[0]}.bmp`);
    expect(asked.length, JSON.stringify(asked)).toBeLessThanOrEqual(count + Number(best[0] === 20));
  }
});

test("new images are asked about before the doubts that the old ones left", async () => {
  const folder = writeBatch(
    scratch(),
    roundRobin(8, (x, y) => y < 5 && "split"),
  );
  const api = await startApi(folder.root);
  await api.signOff(api.id, { result: "sent back", request: "None of these" });
  for (const number of [20, 21]) folder.addImage(number);
  await api.post(`/batches/${api.id}/reopen`);
  const [first, second] = await settle(api, [20, 21, 0, 1, 2, 3, 4, 5, 6, 7]);
  expect([first, second[1]]).toEqual([[20, 21], 20]);
  expect((await api.ranking(api.id)).ranking[0].file).toBe("20.bmp");
});

test("verdict finish makes a verdict final, or says so beside people's decisions", async () => {
  const folder = writeBatch(scratch(), CLEAR, { verdict: { status: "draft" } });
  expect((await tiebreak(folder.root, "verdict", "finish", ".", "--model", "m1")).json).toMatchObject({
    status: "final",
  });
  expect(folder.verdict()).toMatchObject({
    status: "final",
    judge: { model: "m1", prompt_version: "1" },
    ranking: { length: 3 },
  });

  folder.editVerdict(() => ({ status: "draft" }));
  const api = await startApi(folder.root);
  await api.call("PUT", `/batches/${api.id}/goal`, { kind: "everything" });
  await tiebreak(folder.root, "verdict", "finish", ".");
  expect(folder.verdict()).toMatchObject({ status: "draft", review: { judge_finished: true } });

  folder.editVerdict(() => ({ fit: [{ id: "Z", verdict: "FITS" }] }));
  expect((await tiebreak(folder.root, "verdict", "finish", ".")).json.error).toBe(
    "the verdict is not valid: fit refers to unknown id Z",
  );
});
