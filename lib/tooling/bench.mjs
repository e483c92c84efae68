// `npm run bench [NAME…]`: builds what is missing, then runs each bench/NAME.ts in turn; with no NAME, all of them.
import { readdirSync } from "node:fs";
import path from "node:path";
import { install } from "./install.mjs";
import { fail, root, run } from "./run.mjs";

const names = readdirSync(path.join(root, "bench"))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => path.basename(file, ".ts"))
  .sort();
const args = process.argv.slice(2);
// From the first option on, the arguments are the benchmarks' own.
const firstOption = args.findIndex((arg) => arg.startsWith("-"));
const options = firstOption < 0 ? [] : args.splice(firstOption);
const wanted = args.length > 0 ? args : names;

for (const name of wanted) {
  if (!names.includes(name)) fail(`There is no benchmark "${name}". They are ${names.join(", ")}.`);
}
install();
if (!run(process.execPath, ["lib/tooling/build.mjs"])) process.exit(1);

const failed = wanted.filter((name) => {
  console.log(`\n== ${name}`);
  return !run(process.execPath, ["--import", "tsx", `bench/${name}.ts`, ...options]);
});
if (failed.length > 0) fail(`\nThese did not finish: ${failed.join(", ")}.`);
