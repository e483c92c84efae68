import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";

const [dir, server, name] = process.argv.slice(2);
const brief = "A lighthouse at dusk, in the style of the reference";

function tiebreak(...args) {
  const { stdout } = spawnSync("tiebreak", args, { stdio: ["ignore", "pipe", "inherit"] });
  const answer = JSON.parse(stdout);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

// Call your image model here. From round 2, `request` is what the lead asked for.
function makeImages(round, request) {
  if (request) console.log(`Asked for: ${request.text}`);
  cpSync(`drafts/round-${round}`, dir, { recursive: true });
}

let outcome;
do {
  const round = (outcome?.round ?? 0) + 1;
  makeImages(round, outcome?.request);
  tiebreak("judge", dir, "--brief", brief, "--command", "node detail-judge.mjs");
  const { url } = tiebreak("push", dir, server, "--name", name);
  outcome = tiebreak("wait", url, "--round", `${round}`);
  tiebreak("pull", url, dir);
} while (outcome.result === "sent back");

if (!tiebreak("verify", dir).holds) throw new Error("The sign-off does not hold.");
console.log(outcome.result, ...outcome.chosen);
