import { newMatchRow, shownFirst } from "../../contract/new-rows.ts";
import type { MatchRow, Order, PairRow, Side } from "../../contract/rows.ts";
import type { Verdict } from "../../contract/verdict.ts";
import { BRIEF, type SceneName } from "./scenes.ts";

export const JUDGE = "scripted";
export const NOTES =
  "A demo. Tiebreak drew these images itself, and their looks, fit and fixes are scripted: no judge has seen them.";

/** Best first. The better of two wins in both orders, but for the exceptions below. */
const MERIT: SceneName[] = ["ember", "lagoon", "amber", "indigo", "rose", "moss", "plum", "noon"];

/**
 * In a `split` the judge picks whichever image it is shown first, as real ones often do. The first split decides the
 * winner, and the `upset` closes the one cycle: indigo beats rose, rose beats moss, and moss beats indigo.
 */
const EXCEPTIONS: Partial<Record<`${SceneName} ${SceneName}`, "split" | "tie" | "upset">> = {
  "ember lagoon": "split",
  "amber indigo": "split",
  "amber moss": "split",
  "rose plum": "split",
  "moss plum": "split",
  "plum noon": "tie",
  "indigo moss": "upset",
};

/** The judge's two looks at a pair whose sides show the scenes `a` and `b`. */
export function scriptedLooks(pair: PairRow, a: SceneName, b: SceneName): MatchRow[] {
  const [better, worse]: [Side, Side] = MERIT.indexOf(a) < MERIT.indexOf(b) ? ["a", "b"] : ["b", "a"];
  const exception = EXCEPTIONS[`${a} ${b}`] ?? EXCEPTIONS[`${b} ${a}`];
  const criterion = [a, b].includes("noon") ? "brief fit" : "read and composition";
  return (["1", "2"] satisfies Order[]).map((order) => {
    const winner = exception ? { split: shownFirst(pair, order), tie: null, upset: worse }[exception] : better;
    return newMatchRow(pair, order, winner, {
      confidence: exception ? "low" : "high",
      criteria: [criterion],
      judge: JUDGE,
    });
  });
}

export function scriptedFit(idOf: (scene: SceneName) => string): Pick<Verdict, "fit" | "fixes"> {
  const checks = (...failed: string[]): { check: string; pass: boolean; region: string }[] =>
    [
      { check: "a sound lighthouse on a cliff", region: "cliff top" },
      { check: "dusk", region: "sky" },
      { check: "the lamp is lit", region: "lantern" },
      { check: "a sailing boat", region: "sea" },
    ].map(({ check, region }) => ({ check, pass: !failed.includes(region), region }));
  return {
    fit: [
      { id: idOf("ember"), verdict: "FITS", hard_fails: [], checks: checks() },
      { id: idOf("lagoon"), verdict: "FITS", hard_fails: [], checks: checks() },
      { id: idOf("plum"), verdict: "FITS WITH FIXES", hard_fails: [], checks: checks("cliff top") },
      {
        id: idOf("noon"),
        verdict: "DOES NOT FIT",
        hard_fails: ["broad daylight", "the lamp is dark", "no boat"],
        checks: checks("sky", "lantern", "sea"),
      },
    ],
    fixes: [
      { id: idOf("plum"), channel: "inpaint", fix: "The top of the tower has slipped sideways; repaint the joint." },
      {
        id: idOf("noon"),
        channel: "prompt",
        fix: "It is midday and the sea is empty; put the hour and the boat first.",
        prompt: {
          model: "any",
          text: `After sunset, one sailing boat in front. ${BRIEF}`,
          diff: "+ After sunset, one sailing boat in front.",
        },
      },
    ],
  };
}
