import { count } from "../contract/wording/count.ts";
import { percent } from "../contract/wording/percent.ts";
import type { Narrower } from "./narrower.ts";
import type { Basis, LeaderboardRow, Standings } from "./standings.ts";

const NAMES_SAID = 3;
/** A smaller gap between the judge's share and people's is not worth a sentence. */
const NOTABLE_GAP = 0.05;

const points = (share: number): string => (100 * share).toFixed(share < 0.05 ? 1 : 0);

const BASIS_NAMES: Record<Basis, string> = {
  drawn: "people’s answers",
  imported: "imported votes",
  judge: "the judge alone",
};

function listOf(names: readonly string[]): string {
  const rest = names.length - NAMES_SAID;
  const said = rest > 1 ? [...names.slice(0, NAMES_SAID), count(rest, "other")] : names;
  return new Intl.ListFormat("en-GB").format(said);
}

export function headlineOf({ rows, basis, leader }: Standings): string {
  if (!basis)
    return rows.length < 2 ? "There are no two sources to compare." : "No two sources have been compared yet.";
  if (leader !== null) return `${leader} is best, going by ${BASIS_NAMES[basis]}.`;
  return `No source is shown to be best: going by ${BASIS_NAMES[basis]}, ${rows[0]!.source} is level with ${listOf(rows[0]!.levelWith)}.`;
}

/** How far the judge's share lies above people's, where the two intervals do not meet. Otherwise 0. */
export function judgeBias({ judge, people }: LeaderboardRow): number {
  if (!judge || !people || Math.abs(judge.share - people.share) < NOTABLE_GAP) return 0;
  const areApart = judge.interval[0] > people.interval[1] || judge.interval[1] < people.interval[0];
  return areApart ? judge.share - people.share : 0;
}

export function biasSentences(rows: readonly LeaderboardRow[]): string[] {
  return rows
    .filter((row) => judgeBias(row) !== 0)
    .map(
      (row) =>
        `The judge ${judgeBias(row) > 0 ? "overrates" : "underrates"} ${row.source}: it gives it ` +
        `${percent(row.judge!.share)}, and people give it ${percent(row.people!.share)}.`,
    );
}

/** What people's figures are. */
export function basisSentence({ basis, counts, sample, prompts }: Standings): string {
  if (sample) {
    const part = sample.prompts < prompts ? ` on ${sample.prompts} of the ${count(prompts, "prompt")}` : "";
    const unused = counts.imported > 0 ? " Imported votes were not drawn that way, and are left out." : "";
    const judge = counts.judge > 0 ? ", which correct the judge’s figures" : "";
    return `People’s figures rest on ${count(counts.drawn, "answer")} drawn at random from ${count(sample.pairs, "pair")}${part}${judge}.${unused}`;
  }
  return basis === "imported"
    ? `People’s figures are the shares in ${count(counts.imported, "imported vote")}, and hold for the pairs that those were cast on.`
    : "People have no figures yet. Rulings on the pairs that the judge left open are no fair sample, and do not count here.";
}

export function narrowerSentence({ reach, target, answers, needsPrompts }: Narrower): string {
  const gain = `narrow the widest interval from ±${points(reach)} to ±${points(target)} points`;
  return needsPrompts
    ? `To ${gain} would take about ${count(answers, "more answer")}, and more prompts than the study has.`
    : `About ${count(answers, "more answer")} would ${gain}.`;
}

/** What stands under a source's name. */
export function remarksOn({ levelWith, missing, judge, people }: LeaderboardRow): string[] {
  return [
    ...(!judge && !people ? ["Not compared yet"] : levelWith.length > 0 ? [`Level with ${listOf(levelWith)}`] : []),
    ...(missing > 0 ? [`No image for ${count(missing, "prompt")}`] : []),
  ];
}

export const METHOD =
  "A share is of a source’s comparisons with the others, a tie counting half. A rating (Bradley-Terry) also allows for " +
  "whom it met: 1000 is average, and 100 points more win 64% of the time. Intervals are 95%, and allow for comparisons " +
  "that share a prompt. Two sources are level until a test that may be looked at after every answer sets them apart, " +
  "which takes more than intervals that do not touch.";
