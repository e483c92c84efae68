// `tiebreak rank` beside a bare Node process that reads and parses the same two files.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import path from "node:path";
import { builtCli } from "../lib/testing/serve.ts";
import { writeLargeBatch } from "./support/large-batch.ts";
import { inScratch, millisecondsOf, percentile } from "./support/served.ts";

const SIZES = [
  { images: 200, pairs: 1000, runs: 31, target: "3x" },
  { images: 10_000, pairs: 100_000, runs: 7, target: "3x, aiming for 2x" },
];

const BARE = `
  const { readFileSync } = require("node:fs");
  const [pairs, matches] = ["pairs", "matches"].map((name) =>
    readFileSync("artwright/" + name + ".jsonl", "utf8").trimEnd().split("\\n").map((line) => JSON.parse(line)));
  console.log(pairs.length, matches.length);
`;

/** Extra certificates slow every start of Node, which would flatter the ratio. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

function timeNode(cwd: string, ...args: string[]): Promise<number> {
  return millisecondsOf(() => execFileSync(process.execPath, args, { cwd, env, maxBuffer: Infinity }));
}

for (const { runs, target, ...size } of SIZES) {
  await inScratch(async (folder) => {
    writeLargeBatch(folder, size);
    writeFileSync(path.join(folder, "bare.cjs"), BARE);
    const bare: number[] = [];
    const rank: number[] = [];
    // In turn, so that a change in the machine's load falls on both.
    while (rank.length < runs) {
      bare.push(await timeNode(folder, "bare.cjs"));
      rank.push(await timeNode(folder, builtCli, "rank"));
    }
    const [ours, baseline] = [percentile(rank, 0.5), percentile(bare, 0.5)];
    console.log(
      `${size.images} images, ${size.pairs} pairs: rank ${ours.toFixed(0)} ms, bare ${baseline.toFixed(0)} ms, ` +
        `${(ours / baseline).toFixed(2)}x (target ${target}; medians of ${runs})`,
    );
  });
}
console.log(`${availableParallelism()} cores, load ${loadavg()[0]!.toFixed(1)}, Node ${process.versions.node}`);
