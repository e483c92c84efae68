import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FACET_ACTIONS } from "../../contract/composition.ts";
import { FAULT_CLASSES, SEVERITIES } from "../../contract/faults.ts";
import { RESULTS } from "../../contract/journal/signoff-entries.ts";
import { CRITERIA } from "../../contract/rubric.ts";
import { FIT_VERDICTS, FIX_CHANNELS } from "../../contract/verdict.ts";
import { Batch } from "../../folder/batch/batch.ts";
import { isVerdictCurrent } from "../../folder/batch/update-verdict.ts";
import { saveVerdict } from "../../folder/results/save-verdict.ts";
import { validateStored } from "../../folder/results/validate-stored.ts";
import { verifyFolder } from "../../folder/results/verify.ts";
import { FINDING, leadOf } from "../../testing/evidence.ts";
import { CLEAR } from "../../testing/fixtures.ts";

const JUDGED = {
  fit: [
    { id: "A", verdict: "FITS", checks: [{ check: "fox", pass: true, region: "left" }] },
    { id: "B", verdict: "DOES NOT FIT", hard_fails: "no snow", checks: [{ check: "snow", pass: false }] },
  ],
  fixes: [{ id: "B", channel: "prompt", fix: "add snow", prompt: { model: null, text: "snow", diff: "+ snow" } }],
};
const BATCHES = [
  [[...CLEAR, [0, 3, "a"]], { verdict: JUDGED }],
  [[...CLEAR, [0, 3, "a"]], { verdict: { items: [], fit: null } }],
  [[], { size: 4, verdict: { ...JUDGED, kind: "brief-fit" } }],
];

const pick = (list, n) => list[n % list.length];
const checkOf = (n) => ({ check: pick(["fox", "snow", "Dusk"], n) });
const keyIn = async ({ get }, list, n) => pick([...(await get("/evidence"))[list], { key: "none" }], n).key;
const fixOn = (image, n, text) => {
  const channel = pick(FIX_CHANNELS, n);
  return { image, channel, fix: text, prompt: channel === "prompt" ? { text } : undefined };
};

/** Each takes the lead, an image's number, two numbers to choose by, and some text. */
const ACTS = {
  check: (l, i, n, m) => l.onImage("PUT", i, "check", { ...checkOf(n), pass: pick([true, false, null], m) }),
  region: (l, i, n) =>
    l.onImage("PUT", i, "check", { ...checkOf(n), pass: false, box: { x: 0, y: 0.5, width: 1, height: 0.5 } }),
  uncheck: (l, i, n) => l.onImage("DELETE", i, "check", checkOf(n)),
  fault: (l, i, n, m, why) => l.onImage("PUT", i, "fault", { ...checkOf(n), class: pick(FAULT_CLASSES, m), why }),
  fit: (l, i, n, m, text) =>
    l.onImage("PUT", i, "fit", { verdict: pick(FIT_VERDICTS, n), hardFails: m % 2 ? [text] : [] }),
  unfit: (l, i) => l.onImage("DELETE", i, "fit"),
  rate: (l, i, n, m, evidence) =>
    l.onImage("PUT", i, "rating", { criterion: pick(CRITERIA, n), rating: m % 5, evidence }),
  find: (l, i, n, _, evidence) =>
    l.call("POST", "/findings", { ...FINDING, image: l.hash(i), severity: pick(SEVERITIES, n), evidence }),
  unfind: async (l, _, n) => l.call("DELETE", `/findings/${await keyIn(l, "findings", n)}`),
  fix: (l, i, n, _, text) => l.call("POST", "/fixes", fixOn(l.hash(i), n, text)),
  async refix(l, i, n, m, text) {
    const { key, image } = pick([...(await l.get("/evidence")).fixes, { key: "none", image: l.hash(i) }], m);
    await l.call("PUT", `/fixes/${key}`, fixOn(image, n, text));
  },
  unfix: async (l, _, n) => l.call("DELETE", `/fixes/${await keyIn(l, "fixes", n)}`),
  compose: (l, i, n, m, facet) =>
    l.call("PUT", "/composition", {
      base: l.hash(i),
      steps: [{ action: pick(FACET_ACTIONS, n), image: l.hash(m % 4), facet }],
    }),
  score: (l, i, score, _, label) => {
    const anchors = [1, 2, 3].map((step) => ({ file: `${(i + step) % 4}.bmp`, label, score: step }));
    return l.call("PUT", "/score", { image: l.hash(i), score, anchors });
  },
  unscore: (l) => l.call("DELETE", "/score"),
  retire: (l, i) => l.onImage("POST", i, "retire"),
  join: (l, i) => l.onImage("POST", i, "join"),
  async sign(l, i, n, _, reason) {
    await l.look(i);
    await l.sign({ result: pick(RESULTS, n), chosen: [`${i}.bmp`], reason });
    expect(await verifyFolder(l.folder.workDir)).toMatchObject({ differences: [], warnings: [] });
    await l.call("POST", "/reopen");
  },
};

test("whatever a person does, the verdict is valid, at rest, and the same again after the judge overwrites it", async () => {
  const step = fc.tuple(
    fc.constantFrom(...Object.keys(ACTS)),
    fc.nat(3),
    fc.nat(),
    fc.nat(),
    fc.string({ unit: "grapheme", minLength: 1 }),
  );
  const done = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...BATCHES),
      fc.array(step, { minLength: 30, maxLength: 40 }),
      async (batch, steps) => {
        const lead = await leadOf(...batch);
        const { workDir, file } = lead.folder;
        const original = JSON.parse(readFileSync(file("verdict.json"), "utf8"));
        for (const [act, ...choices] of steps) {
          const refusal = await ACTS[act](lead, ...choices).then(
            () => null,
            (error) => error,
          );
          if (refusal && ![400, 404, 409].includes(refusal.status)) throw refusal;
          if (refusal) continue;
          done.add(act);
          expect(await validateStored(workDir)).toEqual([]);
          expect(isVerdictCurrent(await (await Batch.open(workDir)).snapshot())).toBe(true);
        }
        const { subject } = await lead.get("/signoff");
        await lead.api.runtime.batches.saved(await lead.api.runtime.batches.open(lead.api.id));
        lead.overwrite(original);
        await saveVerdict(await Batch.open(workDir));
        expect(await validateStored(workDir)).toEqual([]);
        expect((await lead.get("/signoff")).subject).toBe(subject);
      },
    ),
    { seed: 6, numRuns: Number(process.env.RUNS ?? 10), endOnFailure: true },
  );
  expect([...done].sort()).toEqual(Object.keys(ACTS).sort());
});
