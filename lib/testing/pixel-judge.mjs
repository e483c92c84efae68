// A judge for `--command` that measures pixels. Usage: node pixel-judge.mjs brightness|edges [LOG]
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import sharp from "sharp";

const [measure, log] = process.argv.slice(2);
const input = await json(process.stdin);

async function scoreOf(file) {
  const grey = await sharp(file).greyscale().raw().toBuffer();
  const valueAt = measure === "edges" ? (at) => Math.abs(grey[at] - (grey[at + 1] ?? grey[at])) : (at) => grey[at];
  return grey.reduce((sum, _, at) => sum + valueAt(at), 0) / grey.length;
}

const [first, second] = await Promise.all(input.images.map(scoreOf));
const hashOf = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");
if (log)
  appendFileSync(log, `${JSON.stringify({ ...input, hashes: [...input.images, ...input.references].map(hashOf) })}\n`);
console.log("loading the model…");
// Near-equal images get the first position, so that the two orders disagree.
const pick = second - first > 2 ? "2" : "1";
const reason = `The ${measure} is ${first.toFixed(0)} against ${second.toFixed(0)}.`;
console.log(JSON.stringify({ pick, confidence: "high", criteria: [measure], reason }));
