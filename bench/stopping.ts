// Usage: npm run bench stopping -- [--runs 1000] [--only "3 equal"]
// The goal "which source is best", looked at after every answer: how often it names a false winner, and a true one.
import { parseArgs } from "node:util";
import { runStudy, simulatedStudy, type StudyModel } from "../lib/testing/simulated-study.ts";
import { percentile } from "./support/served.ts";

const options = { runs: { type: "string", default: "1000" }, only: { type: "string" } } as const;
const { values } = parseArgs({ options, strict: false });
const RUNS = Number(values.runs);
/** The test's constants were chosen on the seeds from 1 to 1,000. */
const FIRST_SEED = 1_000_001;
const [MOST_FALSE, LEAST_NAMED] = [0.05, 0.8];

type Setting = StudyModel & { what: string; budget: number };

const EQUAL: Setting[] = [
  { what: "2 equal", strengths: [0, 0], prompts: 1000, budget: 1000 },
  { what: "3 equal", strengths: [0, 0, 0], prompts: 400, budget: 1000 },
  { what: "6 equal", strengths: [0, 0, 0, 0, 0, 0], prompts: 160, budget: 400 },
  { what: "2 equal above a third", strengths: [1, 1, 0], prompts: 400, budget: 1000 },
  { what: "2 equal, varying by prompt", strengths: [0, 0], prompts: 40, spread: 1.5, imagesEach: 4, budget: 600 },
  { what: "3 equal, each pair asked 5 times", strengths: [0, 0, 0], prompts: 40, spread: 1.5, budget: 600 },
  { what: "2 equal, the judge favours one", strengths: [0, 0], prompts: 400, spread: 1.5, judgeBias: 2, budget: 400 },
];

const ODDS = Math.log(0.65 / 0.35);
/** With a spread of 1, this lead wins 65% over all prompts. */
const VARYING_ODDS = 0.85;
const UNEQUAL: Setting[] = [
  { what: "one wins 65%", strengths: [ODDS, 0, 0], prompts: 400, budget: 400 },
  { what: "one wins 65%", strengths: [ODDS, 0, 0], prompts: 134, budget: 400 },
  { what: "one wins 65%", strengths: [ODDS, 0, 0], prompts: 40, imagesEach: 2, budget: 400 },
  { what: "one wins 65%, varying by prompt", strengths: [VARYING_ODDS, 0, 0], prompts: 1000, spread: 1, budget: 400 },
  { what: "one wins 65%, varying by prompt", strengths: [VARYING_ODDS, 0, 0], prompts: 134, spread: 1, budget: 400 },
];

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const verdict = (isMet: boolean): string => (isMet ? "met" : "MISSED");
const isWanted = ({ what }: Setting): boolean => what.includes(String(values.only ?? ""));
const runsOf = (setting: Setting): ReturnType<typeof runStudy>[] =>
  Array.from({ length: RUNS }, (_, run) => runStudy(simulatedStudy(setting, FIRST_SEED + run), setting.budget));

console.table(
  UNEQUAL.filter(isWanted).map((setting) => {
    const runs = runsOf(setting);
    const named = runs.filter(({ leader }) => leader === "s0").length / RUNS;
    return {
      "3 sources": setting.what,
      prompts: setting.prompts,
      "named within 400": percent(named),
      "at least 80%": verdict(named >= LEAST_NAMED),
      "another named": percent(runs.filter(({ leader }) => leader !== null && leader !== "s0").length / RUNS),
      "median answers": percentile(
        runs.map(({ answers }) => answers),
        0.5,
      ),
    };
  }),
);

console.table(
  EQUAL.filter(isWanted).map((setting) => {
    const named = runsOf(setting).filter(({ leader }) => leader !== null).length / RUNS;
    const { what, prompts, budget } = setting;
    return {
      sources: what,
      prompts,
      budget,
      "one named": percent(named),
      "at most 5%": verdict(named <= MOST_FALSE),
    };
  }),
);
console.log(`${RUNS} simulated studies in each row.`);
