// The long run of the fault harness. Usage: npm run bench faults -- [--kills 200] [--seed 1]
import { parseArgs } from "node:util";
import { runFaults } from "../lib/testing/faults.ts";
import { inScratch } from "./support/served.ts";

const { values } = parseArgs({
  options: { kills: { type: "string", default: "200" }, seed: { type: "string", default: "1" } },
  strict: false,
});

await inScratch(async (folder) => {
  console.table([await runFaults(folder, { kills: Number(values.kills), seed: Number(values.seed) })]);
  console.log(
    "Every acknowledged vote is there once, no look or save of a judge is lost, and the ranking follows from the folder.",
  );
});
