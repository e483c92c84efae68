import { scheduleOf } from "../../ranking/schedule.ts";
import type { Standings } from "../../ranking/standings.ts";
import type { Games } from "../../ranking/tournament.ts";
import { Chain } from "./chain.ts";
import { Dice } from "./dice.ts";
import { connectedGroupsOf } from "./groups.ts";
import { rankSpreadOf, type RankSpread } from "./rank-draws.ts";
import { fewestReversals, type Reversals } from "./reversals.ts";

const SEED = 1;

export interface Certainty extends RankSpread {
  seed: number;
  /** More than one means that some images never met, even through others. The leader's group is first. */
  groups: number[][];
  /** Null in a dead heat, and where no reversal was found to unseat the leader. */
  reversals: Reversals | null;
}

/** How sure a ranking is. The same games and seed give the same answer, and the standings are only read. */
export function certaintyOf(
  games: Games,
  standings: Pick<Standings, "order" | "strengths">,
  seed: number = SEED,
): Certainty {
  const schedule = scheduleOf(games);
  const groups = connectedGroupsOf(schedule, standings.order);
  const chain = new Chain(games, schedule, groups, new Dice(seed), standings.strengths);
  return {
    ...rankSpreadOf(games, standings, chain),
    seed,
    groups,
    reversals: fewestReversals(games, schedule, standings),
  };
}
