// A toy judge: it takes the larger file for the more detailed image, and prefers that.
import { readFileSync, statSync } from "node:fs";

const { images } = JSON.parse(readFileSync(0, "utf8"));
const [first, second] = images.map((file) => Math.round(statSync(file).size / 1000));

const isClose = Math.abs(first - second) < 0.1 * first;
const pick = isClose ? "tie" : first > second ? "1" : "2";
console.log(JSON.stringify({ pick, reason: `The files have ${first} and ${second} kB.` }));
