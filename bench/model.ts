// The long run of the model test. Usage: npm run bench model -- [--sequences 2000] [--seed 1]
import { parseArgs } from "node:util";
import { runModel } from "../lib/testing/model/run-model.ts";
import { inScratch } from "./support/served.ts";

const { values } = parseArgs({
  options: { sequences: { type: "string", default: "2000" }, seed: { type: "string", default: "1" } },
  strict: false,
});

await inScratch(async (folder) => {
  const runs = Number(values.sequences);
  const counts = await runModel(folder, { runs, seed: Number(values.seed) });
  console.log("How often each action took effect, and each check had something to check:");
  console.table(Object.fromEntries(Object.entries(counts).sort()));
  const { user, system } = process.cpuUsage();
  const seconds = `${Math.round(process.uptime())} s, with ${Math.round((user + system) / 1e6)} s of processor time`;
  console.log(`All ${runs} sequences agree with the model. They took ${seconds}.`);
});
