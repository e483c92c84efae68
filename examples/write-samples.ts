// `npm run samples -- DIR`: writes what the guides need into a new folder.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { rasterise } from "../lib/images/rasterise.ts";
import { fail } from "../lib/tooling/run.mjs";
import { sampleDrawings, sampleTexts } from "./samples.ts";

const typed = process.argv[2] ?? fail("Name a new folder, as in `npm run samples -- ~/samples`.");
// npm runs scripts in the checkout, but a relative path was typed somewhere else.
const folder = path.resolve(process.env.INIT_CWD ?? ".", typed);
if (existsSync(folder)) fail(`${folder} is there already. Name a new folder.`);

function write(file: string, content: Buffer | string): void {
  mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
  writeFileSync(path.join(folder, file), content);
}

await Promise.all(sampleDrawings().map(async ([file, svg]) => write(file, await rasterise(svg))));
for (const [file, text] of sampleTexts()) write(file, text);
console.log(`The samples are in ${folder}.`);
