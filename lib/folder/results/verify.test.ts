import { appendFileSync, cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { formatLine } from "../../contract/new-rows.ts";
import { rulingRow } from "../../ranking/rulings.ts";
import { filesUnder } from "../../testing/batch.ts";
import { FINDING, leadOf } from "../../testing/evidence.ts";
import { CLEAR } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";
import { verifyFolder } from "./verify.ts";

/** A signed-off batch, copied to where no server can mend it. Its pairs name the original's files. */
async function signedCopy() {
  const lead = await leadOf(CLEAR);
  const { folder } = lead;
  const absolute = (image) => ({ ...image, file: path.join(folder.root, image.file) });
  const pairs = folder.pairs.map((pair) => ({ ...pair, a: absolute(pair.a), b: absolute(pair.b) }));
  writeFileSync(folder.file("pairs.jsonl"), pairs.map(formatLine).join(""));
  await lead.onImage("PUT", 0, "check", { check: "a fox", pass: true });
  await lead.call("POST", "/findings", { ...FINDING, image: lead.hash(2) });
  await lead.api.signOff(lead.api.id);
  const root = scratch();
  cpSync(folder.root, root, { recursive: true, filter: (file) => !file.endsWith(".lock") });
  const at = (name) => path.join(root, name);
  function edit(change) {
    const verdict = JSON.parse(readFileSync(at("artwright/verdict.json"), "utf8"));
    change(verdict);
    writeFileSync(at("artwright/verdict.json"), JSON.stringify(verdict));
  }
  return { root, at, edit, folder, verify: () => verifyFolder(at("artwright")) };
}

test("a copy holds, also after a rename, and verifying writes nothing", async () => {
  const { root, at, verify } = await signedCopy();
  const before = filesUnder(root);
  const { subject, ...verification } = await verify();
  expect(verification).toMatchObject({ holds: true, differences: [], warnings: [], signoff: { subject } });
  expect(filesUnder(root)).toEqual(before);
  renameSync(at("0.bmp"), at("best.bmp"));
  expect(await verify()).toMatchObject({
    holds: true,
    subject,
    signoff: { chosen: ["best.bmp"] },
    warnings: ["item A: 0.bmp is now best.bmp"],
  });
});

function reverseGame({ at, folder }) {
  const [{ a, b }] = folder.pairs;
  const row = rulingRow(folder.pairs[0], { left: a.sha256, winner: b.sha256, by: "someone" }, { id: "late" });
  appendFileSync(at("artwright/matches.jsonl"), formatLine(row));
}

function swapNames({ at }) {
  for (const [from, to] of [
    ["0.bmp", "x"],
    ["1.bmp", "0.bmp"],
    ["x", "1.bmp"],
  ])
    renameSync(at(from), at(to));
}

test.each([
  ["1.bmp is missing or has changed", ({ at }) => appendFileSync(at("1.bmp"), "x")],
  ["item A: 0.bmp has changed", swapNames],
  ["0.bmp: wins, losses and ties were 2-0-0, and are 1-1-0", reverseGame],
  ["the brief has changed", ({ edit }) => edit((verdict) => (verdict.brief += "."))],
  [
    "the fixes have changed",
    ({ edit }) => edit((verdict) => verdict.fixes.push({ id: "A", channel: "model", fix: "x" })),
  ],
  ["ranking row 1 should be 0.bmp", ({ edit }) => edit((verdict) => verdict.ranking.reverse())],
  ["has strength 9", ({ edit }) => edit((verdict) => (verdict.ranking[1].strength = 9))],
  ["fit is not what was signed off", ({ edit }) => edit((verdict) => (verdict.fit[0].checks[0].pass = false))],
  ["review.signoff is not", ({ edit }) => edit((verdict) => (verdict.review.signoff.chosen = ["1.bmp"]))],
  ["review.signoff is not", ({ edit }) => edit((verdict) => (verdict.review.signoff.automatic = true))],
  ["review.signoff is not", ({ edit }) => edit((verdict) => (verdict.review.signoff.goal = { kind: "everything" }))],
  ["status is not", ({ edit }) => edit((verdict) => (verdict.status = "draft"))],
  ["nobody has signed", ({ at }) => writeFileSync(at("artwright/review.jsonl"), "")],
])("it says: %s", async (difference, change) => {
  const copy = await signedCopy();
  change(copy);
  const { holds, differences } = await copy.verify();
  expect(holds).toBe(false);
  expect(differences.join("\n")).toContain(difference);
});
