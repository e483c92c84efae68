import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startApi } from "../../testing/api.ts";
import { tiebreak } from "../../testing/cli.ts";
import { greyFolder, judgeWith, pixelJudge } from "../../testing/judging.ts";
import { provider } from "../../testing/provider-test.ts";
import { CHECKS } from "../../testing/providers.ts";
import { scratch } from "../../testing/scratch.ts";

const BRIEF = ["--brief", "a grey square"];

function fitOf(folder) {
  const { items, fit } = folder.verdict();
  return Object.fromEntries(fit.map((row) => [items.find(({ id }) => id === row.id).file, row]));
}

async function withoutPairs(levels) {
  const folder = await greyFolder(scratch(), levels);
  await tiebreak(folder.root, "verdict", "init", ".", ".", "--kind", "brief-fit", ...BRIEF);
  return folder;
}

test("the leaders get a fit with regions, and a fix for each check that fails", async () => {
  const [server, folder] = [await provider(), await greyFolder(scratch(), [2, 10, 60, 200])];
  await judgeWith(server, folder.root, BRIEF);
  const fit = fitOf(folder);
  expect(Object.keys(fit).sort()).toEqual(["grey-10.png", "grey-200.png", "grey-60.png"]);
  expect(fit["grey-200.png"]).toMatchObject({
    verdict: "FITS",
    checks: { 0: { check: CHECKS[0].check, pass: true, region: "the top left", box: { width: 0.5 } } },
  });
  expect(fit["grey-60.png"]).toMatchObject({ verdict: "FITS WITH FIXES", hard_fails: [] });
  expect(fit["grey-10.png"]).toMatchObject({ verdict: "DOES NOT FIT", hard_fails: [CHECKS[0].check] });
  expect(folder.verdict().fixes.filter(({ id }) => id === fit["grey-60.png"].id)).toMatchObject([
    { channel: "prompt", fix: "Add light.", prompt: { model: null, text: "a bright grey square", diff: "+ bright" } },
  ]);
  expect(folder.verdict().fixes).toHaveLength(3);
});

test("a check with no answer, two answers or a doubtful one is unknown, and keeps the batch from being ready", async () => {
  const scripts = {
    40: { answer: { answers: [{ number: 1, answer: "yes" }], prompt: "" } },
    60: {
      answer: {
        answers: [
          { number: 1, answer: "yes" },
          { number: 1, answer: "no" },
          { number: 2, answer: "probably", box: { x: 300 } },
        ],
      },
    },
    200: { end: "refused" },
  };
  const server = await provider(({ kind, images }) => (kind === "walk" ? scripts[images[0].brightness] : undefined));
  const folder = await greyFolder(scratch(), [40, 60, 200]);
  const { json } = await judgeWith(server, folder.root, BRIEF);
  const passes = () =>
    Object.entries(fitOf(folder))
      .map(([file, { checks }]) => [file, ...checks.map(({ pass }) => pass)])
      .sort();
  expect(passes()).toEqual([
    ["grey-200.png", null, null],
    ["grey-40.png", true, null],
    ["grey-60.png", null, null],
  ]);
  expect([json.batches[0].stage, folder.verdict().fixes]).toEqual(["decide", []]);

  delete scripts[200];
  expect((await judgeWith(server, folder.root)).json).toMatchObject({
    looks: 0,
    checked: 1,
    batches: [{ stage: "ready" }],
  });
  expect(passes()[0]).toEqual(["grey-200.png", true, true]);
  expect(server.requests.filter(({ kind }) => kind === "split")).toHaveLength(1);
});

test("a kind without pairs has every image checked, and a command leaves it alone", async () => {
  const [server, folder] = [await provider(), await withoutPairs([5, 40, 60, 90, 200])];
  const { json } = await tiebreak(folder.root, "judge", ".", "--command", pixelJudge("brightness"));
  expect([json.batches[0].skipped, folder.verdict().status]).toEqual([
    expect.stringContaining("a command does not check"),
    "draft",
  ]);
  expect((await judgeWith(server, folder.root, ["--dry-run"])).json).toMatchObject({ looks: 0, checked: 5 });
  expect((await judgeWith(server, folder.root)).json).toMatchObject({ looks: 0, checked: 5 });
  expect([folder.verdict().status, folder.verdict().fit.length, folder.rows("pairs.jsonl")]).toEqual(["final", 5, []]);
});

test("a new brief gets new checks; another judge's rows, unknown keys and people's answers stay", async () => {
  const checks = [{ check: "It is a square.", essential: true }];
  const server = await provider(({ kind, raw }) =>
    kind === "split" && raw.includes("any square") ? { answer: { checks } } : undefined,
  );
  const folder = await withoutPairs([40, 60]);
  const theirs = { id: "A", verdict: "FITS", checks: [], mine: 1 };
  writeFileSync(folder.file("verdict.json"), JSON.stringify({ ...folder.verdict(), fit: [theirs], caller: "kept" }));
  expect((await judgeWith(server, folder.root)).json.checked).toBe(1);
  const api = await startApi(folder.root);
  await api.call("PUT", `/batches/${api.id}/images/${folder.verdict().items[1].sha256}/check`, {
    check: "It is signed.",
    pass: false,
  });
  expect((await judgeWith(server, folder.root)).json.checked).toBe(0);

  expect((await judgeWith(server, folder.root, ["--brief", "any square"])).json.checked).toBe(1);
  const { fit, fixes, caller, review } = folder.verdict();
  expect([fit[0], fixes, caller, review.judge_finished]).toEqual([theirs, [], "kept", true]);
  expect(fit[1].checks.map(({ check, pass }) => [check, pass])).toEqual([
    ["It is a square.", true],
    ["It is signed.", false],
  ]);
});

test("a brief that the model will not split is checked as a whole", async () => {
  const [server, folder] = [
    await provider(({ kind }) => (kind === "split" ? { answer: { checks: [] } } : undefined)),
    await withoutPairs([200]),
  ];
  const { stderr } = await judgeWith(server, folder.root);
  expect(stderr).toContain("no answer on the brief's checks");
  expect(folder.verdict().fit[0].checks).toMatchObject([{ check: "The image shows all that the brief asks for." }]);
});
