// A judge in a process of its own: node appending-judge.mjs MATCHES ROW
// It appends numbered copies of ROW in bursts, takes no lock, and prints how many it wrote when its input closes.
import { closeSync, openSync, writeSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const [file, row] = process.argv.slice(2);
let isWanted = true;
let written = 0;
process.stdin.on("end", () => (isWanted = false)).resume();

for (let burst = 0; isWanted; burst++) {
  const descriptor = openSync(file, "a");
  // Every other burst is written long after the file was opened, by when a sign-off may have replaced it.
  if (burst % 2 === 1) await setTimeout(2500);
  for (let look = 0; look < 10; look++) {
    writeSync(descriptor, `${JSON.stringify({ ...JSON.parse(row), judge: `look-${written++}` })}\n`);
    await setTimeout(15);
  }
  closeSync(descriptor);
}
console.log(written);
