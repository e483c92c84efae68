// A judge in a process of its own: node rewriting-judge.mjs VERDICT
// It reads the verdict and saves it in place five times a second, with no lock and no indentation. When its input
// closes it prints how many saves it made, and how many of them were gone when it next looked.
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const [file] = process.argv.slice(2);
const counts = { saves: 0, undone: 0 };
let isWanted = true;
process.stdin.on("end", () => (isWanted = false)).resume();

while (isWanted) {
  const notes = `save ${++counts.saves}`;
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), notes }));
  await setTimeout(200);
  if (JSON.parse(readFileSync(file, "utf8")).notes !== notes) counts.undone++;
}
console.log(JSON.stringify(counts));
