import { expect, test } from "vitest";
import { saveVerdict } from "../../folder/results/save-verdict.ts";
import { expectRefusal } from "../../testing/api.ts";
import { numberOf } from "../../testing/batch.ts";
import { FINDING, leadOf, writeNewImage } from "../../testing/evidence.ts";
import { CLEAR } from "../../testing/fixtures.ts";

const fit = [
  {
    id: "A",
    verdict: "FITS",
    hard_fails: [],
    seed: 7,
    checks: [{ check: "a fox", pass: true, region: "left", p: 0.9 }],
  },
];
const fixes = [
  {
    id: "B",
    channel: "prompt",
    fix: "add snow",
    prompt: { model: "m", text: "a fox in snow", diff: "+ snow", cfg: 4 },
  },
  { id: "C", channel: "setting", fix: "more steps" },
];
const judged = () => leadOf(CLEAR, { verdict: { fit, fixes, caller: { job: 17 } } });
const save = async ({ api }) => saveVerdict(await api.runtime.batches.open(api.id));

test("a corrected check keeps the judge's answer and keys, and taking it back gives the judge's row again", async () => {
  const { folder, onImage, get } = await judged();
  const { subject } = await get("/signoff");
  await onImage("PUT", 0, "check", { check: "a fox", pass: false, box: { x: 0.1, y: 0, width: 0.5, height: 0.25 } });
  expect(folder.verdict()).toMatchObject({ status: "draft", caller: { job: 17 } });
  expect(folder.verdict().fit[0]).toMatchObject({
    verdict: "DOES NOT FIT",
    hard_fails: ["a fox"],
    seed: 7,
    reviewed: { judge: { verdict: "FITS" } },
    checks: [
      {
        pass: false,
        region: "10–60% across, 0–25% down",
        p: 0.9,
        reviewed: { by: "lead", judge: { pass: true, region: "left" } },
      },
    ],
  });
  await onImage("DELETE", 0, "check", { check: "a fox" });
  expect(folder.verdict().fit).toEqual(fit);
  expect((await get("/signoff")).subject).toBe(subject);
});

test("an added check is offered for all, and unknown is no pass", async () => {
  const { folder, onImage, get } = await judged();
  await onImage("PUT", 1, "check", { check: "snow", pass: null });
  expect((await get("/evidence")).checks).toEqual(["a fox", "snow"]);
  expect(folder.verdict().fit[1]).toMatchObject({ id: "B", verdict: "FITS WITH FIXES", checks: [{ pass: null }] });
  await expectRefusal(onImage("PUT", 1, "fit", { verdict: "FITS" }), 400, "invalid");
  await expectRefusal(onImage("PUT", 1, "fit", { verdict: "DOES NOT FIT" }), 400, "invalid");
  await onImage("DELETE", 1, "check", { check: "snow" });
  expect(folder.verdict().fit).toEqual(fit);
});

test("people's decisions come back, under the new letters, after the judge overwrites the file", async () => {
  const lead = await judged();
  const { folder, hash, call, onImage, get, overwrite } = lead;
  const original = folder.verdict();
  await onImage("PUT", 1, "check", { check: "snow", pass: true });
  await call("PUT", "/composition", {
    base: hash(1),
    steps: [
      { action: "keep", image: hash(2), facet: "light" },
      { action: "avoid", image: hash(0), facet: "pose" },
    ],
  });
  expect(folder.verdict().fixes.at(-1)).toMatchObject({
    id: "B",
    fix: "Start from B: keep C's light, avoid A's pose.",
  });
  const { subject } = await get("/signoff");

  const relettered = (rows) => rows.map((row) => ({ ...row, id: { A: "C", B: "A", C: "B" }[row.id] }));
  overwrite({ ...original, items: relettered(original.items), fit: relettered(fit), fixes: relettered(fixes) });
  await save(lead);
  expect(folder.verdict().fit[1]).toMatchObject({ id: "A", verdict: "FITS", checks: [{ check: "snow" }] });
  expect(folder.verdict().fixes.at(-1)).toMatchObject({
    id: "A",
    fix: "Start from A: keep B's light, avoid C's pose.",
  });
  expect((await get("/signoff")).subject).toBe(subject);
});

test("what the judge rewrites in a row that people touched is not lost", async () => {
  const lead = await judged();
  await lead.onImage("PUT", 0, "check", { check: "snow", pass: null });
  const verdict = lead.folder.verdict();
  Object.assign(verdict.fit[0], { verdict: "DOES NOT FIT", hard_fails: ["two tails"] });
  lead.overwrite(verdict);
  await lead.onImage("DELETE", 0, "check", { check: "snow" });
  expect(lead.folder.verdict().fit).toEqual([{ ...fit[0], verdict: "DOES NOT FIT", hard_fails: ["two tails"] }]);
});

test("the judge's fixes are rewritten and removed on record, and a prompt gets its diff", async () => {
  const { folder, hash, call, get } = await judged();
  const [first, second] = (await get("/evidence")).fixes;
  const prompt = { model: "m", from: "a fox in snow", text: "a red fox in deep snow" };
  await call("PUT", `/fixes/${first.key}`, { image: hash(1), channel: "prompt", fix: "make it red", prompt });
  await call("DELETE", `/fixes/${second.key}`);
  expect(folder.verdict().fixes).toMatchObject([
    { fix: "make it red", prompt: { diff: "+ red\n+ deep", cfg: 4 }, reviewed: { judge: { fix: "add snow" } } },
  ]);
  expect(folder.rows("review.jsonl").at(-1).judge).toEqual(fixes[1]);
  expect((await get("/evidence")).fixes).toMatchObject([{ key: first.key, judge: "add snow", by: "lead" }]);
  await expectRefusal(call("POST", "/fixes", { image: hash(1), channel: "prompt", fix: "no text" }), 400, "invalid");
});

test("a rating needs its evidence, and a score three labelled references", async () => {
  const { folder, hash, call, onImage } = await judged();
  const rating = { criterion: "value and colour", rating: 3 };
  await expectRefusal(onImage("PUT", 0, "rating", { ...rating, evidence: " " }), 400, "invalid");
  await onImage("PUT", 0, "rating", { ...rating, evidence: "clear values" });
  expect(folder.verdict().review.ratings).toMatchObject([{ id: "A", ...rating }]);

  writeNewImage(folder.root, "reference.bmp");
  const scored = (...files) => ({
    image: hash(0),
    score: 7,
    anchors: files.map((file, score) => ({ file, score, label: `level ${score}` })),
  });
  await expectRefusal(call("PUT", "/score", scored("1.bmp", "2.bmp")), 400, "invalid");
  await expectRefusal(call("PUT", "/score", scored("1.bmp", "2.bmp", "2.bmp")), 400, "invalid");
  await call("PUT", "/score", scored("1.bmp", "2.bmp", "reference.bmp"));
  expect(folder.verdict()).toMatchObject({ score: 7, score_anchors: { length: 3 }, items: { length: 3 } });
  await call("DELETE", "/score");
  expect(Object.keys(folder.verdict())).not.toContain("score");
});

test("a reviewer's finding goes by position, and a task reaches no finding but its own", async () => {
  const { folder, api, hash, call } = await leadOf([[0, 1, "split"]]);
  const task = await api.take(api.id);
  const route = `/tasks/${task.id}/findings`;
  const { key: leads } = await call("POST", "/findings", { ...FINDING, image: hash(0) });
  const { key } = await api.post(route, { ...FINDING, position: 1, evidence: "a seam" });
  expect(await api.get(route)).toEqual({
    findings: [{ ...FINDING, key, position: 1, evidence: "a seam", class: "image fault" }],
  });
  expect(folder.verdict().review.findings[1]).toMatchObject({ id: "AB"[numberOf(task.images[1])], evidence: "a seam" });
  await expectRefusal(api.call("DELETE", `${route}/${leads}`), 404, "unknown-finding");
  await expectRefusal(api.call("PUT", `${route}/${leads}`, { ...FINDING, position: 0 }), 404, "unknown-finding");
  await api.call("DELETE", `${route}/${key}`);
  expect(folder.verdict().review.findings).toHaveLength(1);
});
