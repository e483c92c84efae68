import type { Actor } from "../accounts/actor.ts";
import { DEFAULT_GOAL } from "../contract/goal.ts";
import type { BatchListing } from "./batch-summary.ts";
import type { Context } from "./context.ts";
import { deal, type DealOptions, type Dealt } from "./deal.ts";
import { NONE_PASSED } from "./hand.ts";
import { visibleBatches } from "./visible-batches.ts";

function nothingLeft(): Dealt {
  return {
    task: null,
    settled: true,
    progress: {
      goal: DEFAULT_GOAL,
      met: null,
      openPairs: 0,
      openCycles: 0,
      decisive: { pairs: 0, cycles: 0, unplayed: 0 },
      deadHeat: false,
      pending: false,
      answered: 0,
      skipped: 0,
      ...NONE_PASSED,
    },
  };
}

/** The reviewer's current task across their batches. */
export async function dealFromQueue(context: Context, actor: Actor, options: DealOptions = {}): Promise<Dealt> {
  const needsAnswers = ({ state, readOnly }: BatchListing): boolean => state === "open" && !readOnly;
  const listed = (await visibleBatches(context, actor)).filter(needsAnswers);
  for (const { id } of listed.sort((x, y) => Number(y.judgeFinished) - Number(x.judgeFinished))) {
    const dealt = await deal(context, actor, await context.batches.open(id), { ...options, untilSettled: true });
    if (dealt.task) return dealt;
  }
  return { ...nothingLeft(), settled: listed.length === 0 };
}
