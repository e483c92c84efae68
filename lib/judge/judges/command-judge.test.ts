import { existsSync, linkSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { DAMAGES } from "../../contract/damages.ts";
import { filesUnder } from "../../testing/batch.ts";
import { readJsonLines, tiebreak } from "../../testing/cli.ts";
import { difference, noise, sourceOf } from "../../testing/images.ts";
import { greyFolder, judgeWith, pixelJudge } from "../../testing/judging.ts";
import { provider } from "../../testing/provider-test.ts";
import { scratch } from "../../testing/scratch.ts";

/** A command that runs these lines. */
function script(code) {
  const file = path.join(scratch(), "judge.cjs");
  writeFileSync(file, code);
  return `"${process.execPath}" "${file}"`;
}

async function texturedFolder() {
  const root = scratch();
  for (const side of [64, 72])
    await sharp(
      await noise(side / 4, side / 4)
        .png()
        .toBuffer(),
    )
      .resize(side, side)
      .toFile(path.join(root, `${side}.png`));
  return root;
}

test("a script that measures pixels ranks a folder from exact copies under neutral names, with no checks", async () => {
  const [folder, log] = [await greyFolder(scratch(), [40, 199, 200]), path.join(scratch(), "log.jsonl")];
  await greyFolder(path.join(folder.root, "refs"), [77]);
  const { json } = await tiebreak(
    folder.root,
    "judge",
    ".",
    "--brief",
    "light; $(pale)",
    "--command",
    pixelJudge("brightness", log),
  );
  expect(json).toMatchObject({
    ok: true,
    judge: "pixel-judge.mjs",
    looks: 6,
    checked: 0,
    batches: [{ stage: "review" }],
  });
  const verdict = folder.verdict();
  expect(verdict).toMatchObject({ status: "final", fit: [], ranking: { 2: { file: "grey-40.png" } } });
  expect(verdict.abstained.map(({ files }) => files.sort())).toEqual([["grey-199.png", "grey-200.png"]]);
  expect(folder.looks()[0]).toMatchObject({
    criteria: ["brightness"],
    reason: expect.stringContaining("The brightness is"),
  });

  const originals = ["grey-40.png", "grey-199.png", "grey-200.png", "refs/grey-77.png"].map(
    (name) => sourceOf(path.join(folder.root, name)).sha256,
  );
  const calls = readJsonLines(log);
  expect(new Set(calls.flatMap(({ hashes }) => hashes))).toEqual(new Set(originals));
  for (const { brief, images, references } of calls) {
    expect([brief, ...[...images, ...references].map((file) => path.basename(file))]).toEqual([
      "light; $(pale)",
      "1.png",
      "2.png",
      "reference-1.png",
    ]);
    expect(existsSync(path.dirname(images[0]))).toBe(false);
  }
});

test.each([
  [
    "console.error('no GPU'); console.log('{\"pick\":\"1\"}'); process.exitCode = 3",
    "the command ended with code 3: no GPU",
  ],
  ['console.log(\'{"pick":"left"}\')', "the command printed no JSON with a pick"],
  ["setInterval(() => {}, 1000)", "no answer came within 1 seconds"],
])("a command that fails gives no look: %s", async (code, cause) => {
  const folder = await greyFolder(scratch(), [40, 90, 200]);
  const timeout = cause.includes("within") ? "1" : "60";
  const { json } = await tiebreak(folder.root, "judge", ".", "--timeout", timeout, "--command", script(code));
  expect(json.error).toContain(`the judge answered no look: ${cause}`);
  expect([folder.looks(), folder.verdict().status]).toEqual([[], "draft"]);
});

test("a command that is not there stops the run, and one that spoils its copies harms no original", async () => {
  const folder = await greyFolder(scratch(), [40, 200]);
  const before = filesUnder(folder.root);
  const { json } = await tiebreak(folder.root, "judge", ".", "--command", "no-such-judge-anywhere");
  expect([json.error, json.unanswered]).toEqual([expect.stringContaining("the command could not be started"), []]);
  const spoils = script(
    `const fs = require("fs"); for (const file of JSON.parse(fs.readFileSync(0)).images) fs.writeFileSync(file, ""); console.log('{"pick":"tie"}')`,
  );
  expect((await tiebreak(folder.root, "judge", ".", "--command", spoils)).json.looks).toBe(2);
  expect(filesUnder(folder.root)).toMatchObject(before);
});

test("degrade writes a copy of the same size that differs, the same each time, and never over the original", async () => {
  const root = await texturedFolder();
  const [original, before] = [path.join(root, "64.png"), readFileSync(path.join(root, "64.png"))];
  for (const kind of DAMAGES) {
    for (const name of ["a.png", "b.png"])
      expect((await tiebreak(root, "degrade", "64.png", "-o", name, "--kind", kind)).code).toBe(0);
    const change = await difference(original, path.join(root, "a.png"));
    expect([change > 5, change < 60]).toEqual([true, true]);
    expect(readFileSync(path.join(root, "a.png"))).toEqual(readFileSync(path.join(root, "b.png")));
  }
  await tiebreak(root, "degrade", "64.png", "-o", "c.JPG", "--kind", "blur");
  expect((await sharp(path.join(root, "c.JPG")).metadata()).format).toBe("jpeg");
  linkSync(original, path.join(root, "link.png"));
  const errorOf = async (...args) => (await tiebreak(root, "degrade", "--kind", "blur", ...args)).json.error;
  expect(await errorOf("64.png", "-o", "link.png")).toContain("is the original");
  expect(await errorOf("64.png", "-o", "d.txt")).toContain("must end in");
  expect(await errorOf("gone.png", "-o", "d.png")).toMatch(/^gone.png: .*missing/);
  expect(readFileSync(original)).toEqual(before);
});

test("--check finds that a measure of edges takes noise for detail, and writes nothing", async () => {
  const root = await texturedFolder();
  const before = filesUnder(root);
  const { json, code } = await tiebreak(root, "judge", ".", "--check", "--command", pixelJudge("edges"));
  expect(json).toMatchObject({
    looks: 12,
    passed: false,
    kinds: { blur: { original: 2, of: 2 }, noise: { spoilt: 2, of: 2 } },
  });
  expect([code, json.error]).toEqual([1, expect.stringMatching(/preferred the original in \d of 6 pairs/)]);
  expect(filesUnder(root)).toEqual(before);
});

test("--check passes a judge that tells the original, fails one that follows the position, and skips damage that does not show", async () => {
  const root = await texturedFolder();
  const sizes = ["64.png", "72.png"].map((name) => readFileSync(path.join(root, name)).length);
  const knows = script(
    `const fs = require("fs"); const [first] = JSON.parse(fs.readFileSync(0)).images; console.log(JSON.stringify({ pick: [${sizes}].includes(fs.statSync(first).size) ? "1" : "2" }))`,
  );
  expect((await tiebreak(root, "judge", ".", "--check", "--command", knows)).json).toMatchObject({
    ok: true,
    preferred: { original: 6, of: 6 },
  });
  const flat = await greyFolder(scratch(), [40, 200]);
  const { json } = await judgeWith(await provider(() => ({ answer: { pick: "1" } })), flat.root, ["--check"]);
  expect(json).toMatchObject({ passed: false, kinds: { blur: { of: 0 }, noise: { undecided: 2, of: 2 } } });
});
