import type { Side } from "../contract/rows.ts";
import type { Pair } from "../ranking/pair.ts";

/** What a judge is measured against at one pair. */
interface PeoplesAnswer {
  winner: Side | null;
  /** It was drawn at random from the decided pairs, and answered blind. */
  isSpotCheck: boolean;
}

/** The blind answer is the measurement, even under a later ruling by someone who had seen the judge's. */
export function peoplesAnswer({ ruling, rulings }: Pair): PeoplesAnswer | null {
  const spotCheck = rulings.findLast(({ review }) => review.spot_check === true && !review.after_reveal);
  const answer = spotCheck ?? ruling;
  return answer && { winner: answer.winner, isSpotCheck: answer === spotCheck };
}
