import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { tiebreak } from "../../testing/cli.ts";
import { greyFolder, judgeWith, levelsOf } from "../../testing/judging.ts";
import { provider } from "../../testing/provider-test.ts";
import { scratch } from "../../testing/scratch.ts";

const BRIEF = ["--brief", "a grey square"];
const shownIn = (looks) => looks.map(({ images }) => images.map(({ brightness }) => brightness).join(" "));
const hasNoRepeats = (entries) => new Set(entries).size === entries.length;

test("a dry run says what it will take; it then takes five looks an image, and a second run takes none", async () => {
  const [server, folder] = [await provider(), await greyFolder(scratch(), levelsOf(16))];
  const before = filesUnder(folder.root);
  const dry = await judgeWith(server, folder.root, [...BRIEF, "--dry-run"], { OPENAI_API_KEY: "" });
  expect(dry.json).toMatchObject({ ok: true, dry_run: true, looks: 80, checked: 3 });
  expect([existsSync(folder.file("")), server.requests.length]).toEqual([false, 0]);

  const { json } = await judgeWith(server, folder.root, BRIEF);
  expect(json).toMatchObject({ looks: 80, checked: 3, stopped: null, batches: [{ finished: true, stage: "ready" }] });
  expect(hasNoRepeats(shownIn(server.looks()))).toBe(true);
  const { ranking } = folder.verdict();
  expect([ranking[0].file, ranking.length]).toEqual(["grey-110.png", 16]);
  expect((await tiebreak(folder.root, "verdict", "validate", ".")).json.valid).toBe(true);
  const after = filesUnder(folder.root);
  expect(after).toMatchObject(before);

  expect((await judgeWith(server, folder.root, BRIEF)).json).toMatchObject({ ok: true, looks: 0, checked: 0 });
  expect(filesUnder(folder.root)).toEqual(after);
  expect((await judgeWith(server, folder.root, ["--goal", "top-3"])).json).toMatchObject({ looks: 32 });
  expect((await tiebreak(folder.root, "status", ".")).json).toMatchObject({ goal: { k: 3 }, settled: true });
  expect(
    folder
      .verdict()
      .ranking.slice(0, 3)
      .map(({ file }) => file)
      .sort(),
  ).toEqual(["grey-104.png", "grey-110.png", "grey-98.png"]);
});

test("--max-looks is never passed, splits no pair, and leaves a draft that the next run finishes", async () => {
  const [server, folder] = [await provider(), await greyFolder(scratch(), levelsOf(8))];
  const { json, stderr } = await judgeWith(server, folder.root, [...BRIEF, "--max-looks", "7"]);
  expect(json).toMatchObject({
    ok: true,
    looks: 6,
    stopped: "max-looks",
    batches: [{ finished: false, stage: "review" }],
  });
  expect(stderr).toContain("it stopped at --max-looks");
  expect([server.requests.length, folder.verdict().status, folder.verdict().ranking.length]).toEqual([6, "draft", 6]);
  expect((await judgeWith(server, folder.root, ["--max-looks", "35"])).json).toMatchObject({
    looks: 34,
    checked: 1,
    stopped: "max-looks",
  });
  expect((await judgeWith(server, folder.root)).json).toMatchObject({ looks: 0, checked: 2, stopped: null });
  expect([server.requests.length, folder.verdict().status]).toEqual([44, "final"]);
});

test.each(["SIGINT", "SIGKILL"])("after %s no finished look is lost or repeated", async (signal) => {
  const server = await provider((_, number) => {
    if (number !== 8) return undefined;
    run.child.kill(signal);
    return new Promise(() => undefined);
  });
  const folder = await greyFolder(scratch(), levelsOf(8));
  const run = judgeWith(server, folder.root, ["--concurrency", "1"]);
  const { code, json } = await run;
  if (signal === "SIGINT") expect([code, json.stopped, json.ok]).toEqual([130, "interrupted", false]);
  expect(folder.looks()).toHaveLength(7);
  expect((await judgeWith(server, folder.root)).json).toMatchObject({ looks: 33, batches: [{ finished: true }] });
  expect(hasNoRepeats(shownIn(server.looks()).toSpliced(7, 1))).toBe(true);
  expect(folder.rows("pairs.jsonl")).toHaveLength(20);
});

test("two runs at once leave one look in each order, so neither decides a split pair", async () => {
  const [server, folder] = [await provider(), await greyFolder(scratch(), [100, 101, 102])];
  await Promise.all([judgeWith(server, folder.root), judgeWith(server, folder.root)]);
  expect(new Set(folder.looks().map(({ pair, order }) => pair + order)).size).toBe(6);
  expect([folder.looks().length, folder.verdict().abstained.length, folder.verdict().items.length]).toEqual([6, 3, 3]);
});

test("images that come later are the only ones judged, also if that run is cut short", async () => {
  const [server, folder] = [await provider(), await greyFolder(scratch(), levelsOf(12))];
  await judgeWith(server, folder.root, BRIEF);
  server.requests.length = 0;
  await greyFolder(folder.root, [9, 240]);
  expect((await judgeWith(server, folder.root, ["--max-looks", "4"])).json.looks).toBe(4);
  expect(folder.verdict().status).toBe("draft");
  expect((await judgeWith(server, folder.root)).json).toMatchObject({ looks: 6, checked: 1 });
  expect(shownIn(server.requests).filter((shown) => !/\b(9|240)\b/.test(shown))).toEqual([]);
  expect(folder.verdict()).toMatchObject({ status: "final", ranking: { 0: { file: "grey-240.png" } } });
  expect((await judgeWith(server, folder.root)).json).toMatchObject({ looks: 0, checked: 0 });
});

test("a batch that was sent back waits for new images, then opens round 2; an accepted one is left alone", async () => {
  const [server, folder] = [await provider(), await greyFolder(scratch(), [110, 120, 130])];
  await judgeWith(server, folder.root, BRIEF);
  const api = await startApi(folder.root);
  await api.signOff(api.id, { result: "sent back", reason: "Make it brighter." });
  expect((await judgeWith(server, folder.root)).json.batches[0].skipped).toBe(
    "it was sent back, and has no new image yet",
  );

  server.requests.length = 0;
  await greyFolder(folder.root, [220]);
  writeFileSync(path.join(folder.root, "half-copied.png"), "\x89PNG");
  const { json, stderr } = await judgeWith(server, folder.root);
  expect(json).toMatchObject({ looks: 6, checked: 1, batches: [{ images: 4, stage: "ready" }] });
  expect(stderr).toContain("half-copied.png is left out");
  expect(server.looks()[0].parts[1]).toContain("Make it brighter.");
  expect(folder.verdict().review).toMatchObject({ round: 2, judge_finished: true });

  await api.signOff(api.id, { result: "accepted" });
  await greyFolder(folder.root, [250]);
  expect((await judgeWith(server, folder.root)).json).toMatchObject({
    ok: true,
    looks: 0,
    batches: [{ skipped: expect.stringContaining("accepted") }],
  });
  expect((await tiebreak(folder.root, "verify", ".")).json.ok).toBe(true);
});

test("in a tree each batch keeps its own brief, and one that is broken holds up no other", async () => {
  const [server, root] = [await provider(), scratch()];
  const [fox, hare, owl] = await Promise.all(
    ["a/fox", "a/hare", "owl"].map((name) => greyFolder(path.join(root, name), [40, 200])),
  );
  await greyFolder(path.join(fox.root, "thumbs"), [41, 201]);
  await tiebreak(root, "verdict", "init", "a/hare", "a/hare", "--brief", "a hare");
  await tiebreak(root, "verdict", "init", "owl", "owl");
  rmSync(path.join(owl.root, "grey-40.png"));
  const { json, code } = await judgeWith(server, root, [...BRIEF, "--concurrency", "8"]);
  expect(json.batches.map(({ folder, finished }) => [folder, finished])).toEqual([
    ["a/fox", true],
    ["a/hare", true],
    ["owl", undefined],
  ]);
  expect([code, json.error]).toEqual([1, "owl: the verdict is not valid: item B: grey-40.png not found"]);
  expect([fox.verdict().brief, hare.verdict().brief, json.looks]).toEqual(["a grey square", "a hare", 4]);
});

test("files that a batch left out stay out; copies, damaged files and references are no candidates", async () => {
  const [server, folder] = [await provider(), await greyFolder(scratch(), [40, 90, 200])];
  await tiebreak(folder.root, "verdict", "init", ".", "grey-40.png", "grey-90.png");
  expect((await judgeWith(server, folder.root)).stderr).toContain(
    "leaves out 1 image of the folder, such as grey-200.png",
  );
  await judgeWith(server, folder.root);
  expect(folder.verdict().items).toHaveLength(2);

  const plain = await greyFolder(scratch(), [40, 90, 200]);
  cpSync(path.join(plain.root, "grey-40.png"), path.join(plain.root, "same.png"));
  writeFileSync(path.join(plain.root, "torn.jpg"), "no image");
  const { json, stderr } = await judgeWith(server, plain.root, ["--brief", "Like ![the style](grey-200.png)"]);
  expect(json.batches[0].images).toBe(2);
  expect(stderr).toMatch(/torn.jpg is left out[^]*same.png is left out: it is identical to grey-40.png/);
  expect(server.looks().at(-1).parts[1]).toBe('Reference 1 ("the style"):');
});

test("a second judge looks only at the open pairs, and settles one only by a winner of its own", async () => {
  const folder = writeBatch(
    scratch(),
    [
      [0, 1, "split"],
      [0, 2, "split"],
      [1, 2, "a"],
    ],
    { verdict: { brief: "", judge: { model: "first" } } },
  );
  const prefersWider = ({ images: [x, y] }) => ({
    answer: { pick: x.width + y.width === 3 || x.width > y.width ? "1" : "2", reason: "wider" },
  });
  const server = await provider(prefersWider);
  expect((await judgeWith(server, folder.root)).json.looks).toBe(4);
  expect(folder.verdict()).toMatchObject({
    status: "final",
    judge: { model: "first" },
    abstained: [{ files: ["0.bmp", "1.bmp"] }],
  });
  expect(folder.rows("matches.jsonl").slice(6)).toMatchObject(
    Array(2).fill({ winner_sha256: folder.images[2].sha256, reason: "wider" }),
  );
  expect(folder.rows("other-looks.jsonl")).toHaveLength(4);
  expect((await judgeWith(server, folder.root)).json.looks).toBe(0);
});

test("a look that comes after a sign-off is kept aside, and the sign-off holds", async () => {
  const folder = writeBatch(
    scratch(),
    [
      [0, 1, "a"],
      [0, 2, "a"],
      [1, 2, "split"],
    ],
    { verdict: { brief: "" } },
  );
  const api = await startApi(folder.root);
  const server = await provider(
    async (_, number) => void (number === 1 && (await api.signOff(api.id, { result: "accepted" }))),
  );
  const { stderr } = await judgeWith(server, folder.root);
  expect(stderr).toContain("signed off while the judge was at work");
  expect(folder.rows("other-looks.jsonl")).toHaveLength(2);
  expect((await tiebreak(folder.root, "verify", ".")).json.ok).toBe(true);
});

test("wrong usage and folders with nothing to judge are named", async () => {
  const root = scratch();
  expect(await tiebreak(root, "judge", ".")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--model PROVIDER/MODEL or --command"),
  });
  expect((await tiebreak(root, "judge", ".", "--command", "x", "--model", "a/b")).code).toBe(2);
  expect((await tiebreak(root, "judge", "nowhere", "--command", "x")).json.error).toBe("no folder nowhere");
  expect((await tiebreak(root, "judge", ".", "--command", "x")).json.error).toContain(
    "no folder with two or more images",
  );
  expect((await tiebreak(root, "judge", ".", "--command", "x", "--name", "human:Ann")).json.error).toContain(
    "cannot be called",
  );
});
