// Stands for a pipeline's own program: node make-and-judge.mjs DIR, with the last sign-off or null on standard input.
// Image n is 300 + n pixels wide, so that a test can tell what a blind task shows. The judge is scripted.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";

const [dir] = process.argv.slice(2);
const outcome = JSON.parse(readFileSync(0, "utf8"));
const tiebreak = (...args) => JSON.parse(execFileSync("tiebreak", args));

function draw(name, width, scarf) {
  const fox = `<circle cx="150" cy="110" r="70" fill="#d9772b"/><rect x="85" y="170" width="130" height="40" rx="12" fill="${scarf}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="260"><rect width="100%" height="100%" fill="#e8eef5"/>${fox}</svg>`;
  return sharp(Buffer.from(svg)).toFile(path.join(dir, name));
}

function compare(a, b, picks) {
  const work = ["--work", path.join(dir, "artwright")];
  const { pair } = tiebreak(
    "compare",
    "prepare",
    ...[a, b].map((n) => path.join(dir, `fox_${n}.png`)),
    ...work,
    "--cell",
    "64",
  );
  picks.forEach((pick, index) =>
    tiebreak("compare", "record", pair, `${index + 1}`, pick, ...work, "--judge", "scripted"),
  );
}

async function main() {
  mkdirSync(dir, { recursive: true });
  if (outcome) {
    writeFileSync(`${dir}.request.json`, JSON.stringify(outcome.request));
    await Promise.all([draw("fox_4.png", 304, "#c22"), draw("fox_5.png", 305, "#e55")]);
    return compare(4, 5, ["1", "1"]);
  }
  await Promise.all([
    draw("sheet.png", 302, "#c00"),
    draw("fox_1.png", 301, "#36c"),
    draw("fox_2.png", 302, "#3a5"),
    draw("fox_3.png", 303, "#999"),
  ]);
  tiebreak("verdict", "init", dir, "--brief", "A **fox** in a scarf, as on the sheet. <b>Plain</b> ground.");
  compare(1, 2, ["1", "1"]);
  compare(1, 3, ["1", "2"]);
  compare(2, 3, ["1", "2"]);
}

void main();
