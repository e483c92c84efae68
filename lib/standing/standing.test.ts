import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { voteFor } from "../testing/api-client.ts";
import { expectRefusal, startApi } from "../testing/api.ts";
import { numberedImage, numberOf, writeBatch } from "../testing/batch.ts";
import { tiebreak } from "../testing/cli.ts";
import { CLEAR, RING, SPLIT } from "../testing/fixtures.ts";
import { scratch } from "../testing/scratch.ts";
import { everyPair } from "../testing/situation.ts";

const DRAFT = { verdict: { status: "draft" } };
const fitOf = (id, verdict, more = {}) => ({ verdict: { fit: [{ id, verdict, hard_fails: [], ...more }] } });
const misfit = (id) => fitOf(id, "DOES NOT FIT", { hard_fails: ["no fox"] });

async function served(games, options, change = () => {}) {
  const folder = writeBatch(scratch(), games, options);
  await change(folder);
  const api = await startApi(folder.root);
  const get = (route = "") => api.get(`/batches/${api.id}${route}`);
  const report = async () => (await api.raw("GET", `/batches/${api.id}/export?format=report`)).text();
  /** The standing, once the list, the page, the room, the report and the command are seen to agree on it. */
  async function standing() {
    const { stage, headline, next } = await get();
    const places = [
      (await api.get(`/batches?stage=${stage}`)).batches[0],
      ...(await Promise.all(["/goal", "/progress", "/signoff"].map(get))),
      (await api.post(`/batches/${api.id}/tasks`)).standing,
      (await tiebreak(folder.root, "status", ".")).json,
    ];
    for (const place of places) expect(place).toMatchObject({ stage, headline, next });
    expect(await report()).toContain(headline);
    expect(headline).not.toContain(".bmp");
    return { stage, headline };
  }
  async function answerAll() {
    const asked = [];
    for (let task; (task = await api.take(api.id)); asked.push(task.images.map(numberOf).sort((x, y) => x - y)))
      await api.vote(task, voteFor(task));
    return asked;
  }
  return { folder, api, get, report, standing, answerAll };
}

function editVerdict(folder, edit) {
  const verdict = folder.verdict();
  edit(verdict);
  writeFileSync(folder.file("verdict.json"), JSON.stringify(verdict));
}

const failed = { checks: [{ check: "snow", pass: false }] };

test.each([
  ["ready", "The winner is settled, and the batch is ready to sign off.", CLEAR],
  ["review", "One more answer should settle the winner.", SPLIT],
  ["review", "One more answer should settle the winner.", SPLIT, DRAFT],
  ["judging", "The winner is settled so far, but the judge is still at work.", CLEAR, DRAFT],
  ["judging", "The judge is still at work, and nothing needs people yet.", CLEAR, { ...DRAFT, size: 4 }],
  ["uncompared", "None of the 3 images has been compared yet.", [], { size: 3 }],
  ["decide", "The winner does not fit the brief, so a lead must decide.", CLEAR, misfit("A")],
  ["decide", "The winner fails a check, so a lead must decide.", CLEAR, fitOf("A", "FITS WITH FIXES", failed)],
  ["decide", "The winner fits the brief only with fixes, so a lead must decide.", CLEAR, fitOf("A", "FITS WITH FIXES")],
  ["ready", "The winner is settled, and the batch is ready to sign off.", CLEAR, fitOf("B", "FITS WITH FIXES", failed)],
  ["decide", "The images are not ranked, so a lead must decide.", [], { size: 2, verdict: { kind: "critique" } }],
])("every place says %s: %s", async (stage, headline, games, options = {}) => {
  expect(await (await served(games, options)).standing()).toEqual({ stage, headline });
});

test("a batch that has lost an image is broken, and is not on the contact sheet", async () => {
  const { api, standing } = await served(CLEAR, {}, ({ root }) => rmSync(path.join(root, "0.bmp")));
  expect(await standing()).toEqual({ stage: "broken", headline: "1 image is missing or has changed." });
  expect(await api.get("/batches")).toMatchObject({ stages: { broken: 1, ready: 0 } });
  expect(await api.get("/contact-sheet")).toEqual({ batches: [], total: 0 });
  await expectRefusal(api.get("/batches?stage=done"), 400, "invalid");
});

test("a failed check on the winner shows on the contact sheet, and a lead may still accept it", async () => {
  const { api, standing } = await served(CLEAR, fitOf("A", "FITS WITH FIXES", failed));
  expect((await api.get("/contact-sheet")).batches).toMatchObject([
    { stage: "decide", cautions: [{ message: "0.bmp fails a check: snow" }, { code: "needs-fixes" }] },
  ]);
  await api.signOff(api.id);
  expect(await standing()).toEqual({ stage: "accepted", headline: "This batch was accepted." });
});

describe("an image that has met nobody", () => {
  const unhashed = (folder) => editVerdict(folder, ({ items }) => delete items[3].sha256);
  const topFour = { kind: "top", k: 4 };
  const waitsForAll = everyPair(30, Object.fromEntries([...Array(29).keys()].map((n) => [`${n} 29`, "unjudged"])));

  test.each([
    ["in no pair", CLEAR, 3],
    ["without a hash", CLEAR, 3, unhashed],
    ["although the goal has room for it", CLEAR, 3, undefined, topFour],
    ["in a waiting pair", [...CLEAR, [2, 3, "half"]], 3, undefined, topFour],
    ["that is unlikely to win", waitsForAll, 29],
  ])("is asked about: %s", async (_, games, image, change = undefined, goal = undefined) => {
    const { api, get, report, standing, answerAll } = await served(games, { size: image + 1 }, change);
    if (goal) await api.call("PUT", `/batches/${api.id}/goal`, goal);
    expect(await standing()).toMatchObject({ stage: "review", headline: expect.stringMatching(/^1 image has not/) });
    expect(await get()).toMatchObject({ state: "open", settled: false });
    for (const page of ["/ranking", "/signoff"])
      expect((await get(page)).uncompared).toMatchObject([{ file: `${image}.bmp` }]);
    expect(await report()).toContain("Not yet compared");
    expect((await answerAll()).flat()).toContain(image);
    expect(await get("/goal")).toMatchObject({ stage: "ready", uncompared: [] });
  });

  test.each([[CLEAR], [[...CLEAR, [0, 3, "half"]]]])("is left alone if it does not fit", async (games) => {
    const { get, answerAll } = await served(games, { size: 4, ...misfit("D") });
    expect(await answerAll()).toEqual([]);
    expect(await get("/goal")).toMatchObject({ stage: "ready", met: "certain", uncompared: ["3.bmp"] });
  });

  test("opens the round after a batch was sent back, and leaves the ranking as it was", async () => {
    const { api, folder, get, standing, answerAll } = await served(CLEAR);
    await api.signOff(api.id, { result: "sent back" });
    expect((await standing()).stage).toBe("sent-back");
    await api.post(`/batches/${api.id}/reopen`);
    writeFileSync(path.join(folder.root, "3.bmp"), numberedImage(3));
    await api.post(`/batches/${api.id}/images/${sha256(numberedImage(3))}/join`);
    expect((await standing()).stage).toBe("review");
    expect((await get("/ranking")).ranking).toHaveLength(3);
    expect(await answerAll()).toEqual([[0, 3]]);
    expect((await standing()).headline).toMatch(/^The winner was already there when the batch was sent back/);
  });

  test("is for a lead to decide where only a verdict came", async () => {
    const { get, standing } = await served(CLEAR, { size: 4 }, async (folder) => {
      await tiebreak(folder.root, "rank", "--write");
      for (const name of ["pairs.jsonl", "matches.jsonl"]) rmSync(folder.file(name));
    });
    expect(await standing()).toEqual({
      stage: "decide",
      headline: "1 image has not been compared yet, and a verdict alone takes no new pairs, so a lead must decide.",
    });
    expect((await get("/goal")).signal).not.toContain("settled");
  });
});

test("a pair that people made and took back waits for people, and not for the judge", async () => {
  const { api, folder, get, standing } = await served(
    [
      [0, 1, "a"],
      [2, 3, "a"],
    ],
    DRAFT,
  );
  expect((await standing()).stage).toBe("judging");
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task));
  await api.call("DELETE", `/batches/${api.id}/pairs/${folder.images[0].sha256}/${folder.images[2].sha256}/ruling`);
  expect((await standing()).stage).toBe("review");
  expect((await get("/ranking")).waiting).toBe(0);
  expect((await api.take(api.id)).images.map(numberOf).sort()).toEqual([0, 2]);
});

test("the page and the report say the same of a leader in an accepted cycle", async () => {
  const games = [...RING, [0, 3, "a"], [0, 4, "a"], [1, 3, "a"], [4, 1, "a"], [3, 2, "a"], [2, 4, "a"], [3, 4, "a"]];
  const { api, get, report, standing } = await served(games);
  for (let task; (task = await api.take(api.id));) await api.vote(task, { accept: true });
  expect((await standing()).stage).toBe("ready");
  const { leaders, ranking, cut } = await get("/ranking");
  expect(ranking[0].close_to_next).toBe(true);
  expect(leaders).toBe("0.bmp wins, although it is one of three images that beat each other in a ring.");
  expect(cut).toEqual({ rank: 1, places: 1, settled: true });
  expect(await report()).toContain(leaders);
  expect(await report()).not.toContain("Ranks 1 to");
});

test("a server's default goal holds in the report, whose count is of every question that bears on it", async () => {
  const { api, get, report } = await served(everyPair(6, { "1 2": "split", "2 3": "half", "1 3": "half" }));
  await api.call("PATCH", "/defaults", { goal: { kind: "top", k: 2 } });
  const { headline, signal } = await get("/goal");
  expect(headline).toBe("About 3 more answers should settle the top 2.");
  expect(signal).toBe("1 of 1 open pair and 2 pairs not yet compared can still change the top 2");
  expect(await report()).toContain(headline);
  expect(await report()).toContain("The top 2 ends here, so far");
});

test("signing off again without reopening counts a round and a repair", async () => {
  const { api, folder, get } = await served(CLEAR);
  const signed = [];
  for (const brief of ["a fox", "a red fox", "a red fox in snow"]) {
    editVerdict(folder, (verdict) => (verdict.brief = brief));
    const { round, repairsLeft } = await get("/signoff");
    const { signoff } = await api.signOff(api.id, { result: "sent back" });
    signed.push([round, repairsLeft, signoff.round, signoff.result]);
  }
  expect(signed).toEqual([
    [1, 2, 1, "sent back"],
    [2, 1, 2, "sent back"],
    [3, 0, 3, "rejected"],
  ]);
  expect(folder.verdict().review.round).toBe(3);
});

test("sign-offs that version 0.1 made within one round keep their figures", async () => {
  const { api, folder } = await served(CLEAR);
  await api.signOff(api.id, { result: "sent back" });
  const rows = folder.rows("review.jsonl");
  const lines = [...rows, { ...rows.at(-1), id: "again" }].map((row) => `${JSON.stringify(row)}\n`);
  writeFileSync(folder.file("review.jsonl"), lines.join(""));
  const restarted = await startApi(folder.root);
  expect(await restarted.get(`/batches/${api.id}/signoff`)).toMatchObject({ round: 1, repairsLeft: 2 });
  expect((await tiebreak(folder.root, "verify", ".")).code).toBe(0);
});
