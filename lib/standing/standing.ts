import { count } from "../contract/wording/count.ts";
import type { Candidate } from "../folder/snapshot/candidates.ts";
import { candidatesSince, lastSendBack } from "../folder/snapshot/round.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import type { StandingSignoff } from "../folder/snapshot/verdict-source.ts";
import { goalName, stopSignal } from "../triage/stop-signal.ts";
import type { BatchPlan } from "./batch-plan.ts";
import { decideHeadline, reviewHeadline, settledWords } from "./headlines.ts";
import { isJudgeAtWork } from "./judge-at-work.ts";
import {
  choiceObjections,
  folderObjections,
  notCompared,
  roundCautions,
  winnerCautions,
  winnerObjections,
  type Objection,
} from "./objections.ts";
import { progressIn } from "./settlement.ts";
import { shortlistOf } from "./shortlist.ts";
import { ARCHIVED_STANDING, type BlindStanding, type NextAction, type Stage } from "./stage.ts";

/** Where a batch stands. Every page, the report, `status` and automatic acceptance go by this. */
export interface Standing extends BlindStanding {
  /** What keeps one press from accepting the batch, the cause of the stage first. */
  blockers: Objection[];
}

function standing(stage: Stage, headline: string, next: NextAction | null, blockers: Objection[] = []): Standing {
  return { stage, headline, next, blockers };
}

export function signedStanding({ result, stale, automatic, round }: StandingSignoff): Standing {
  if (stale) {
    const headline = `This batch has changed since it was ${result}, so the sign-off no longer holds.`;
    return standing("stale", headline, { action: "reopen", label: "See what changed" });
  }
  if (result === "sent back") {
    const headline = `This batch was sent back in round ${round}, and is waiting for new images.`;
    return standing("sent-back", headline, { action: "reopen", label: "Start the next round" });
  }
  return standing(result, `This batch was ${result}${automatic ? " automatically" : ""}.`, null);
}

function unsettledStanding(snapshot: Snapshot, plan: BatchPlan, uncompared: Candidate[]): Standing {
  const blockers: Objection[] = [{ code: "open", message: stopSignal(progressIn(plan)) }, ...notCompared(uncompared)];
  if (!plan.needsPeople && isJudgeAtWork(snapshot)) return judging(blockers);
  const next: NextAction = { action: "review", label: `Settle the ${goalName(plan.goal)}` };
  return standing("review", reviewHeadline(plan, uncompared.length), next, blockers);
}

function judging(
  blockers: Objection[],
  headline = "The judge is still at work, and nothing needs people yet.",
): Standing {
  return standing("judging", headline, { action: "wait", label: "See the ranking" }, blockers);
}

function settledStanding(snapshot: Snapshot, plan: BatchPlan, uncompared: Candidate[]): Standing {
  const shortlist = shortlistOf(snapshot, plan.goal);
  const objections = [
    ...winnerObjections(snapshot, plan.bothBad, shortlist.sure),
    ...roundCautions(snapshot, shortlist.sure),
    ...winnerCautions(shortlist.sure),
    ...folderObjections(snapshot),
  ];
  // A judge that goes on may well remove these by itself.
  const unranked = [...notCompared(uncompared), ...choiceObjections(shortlist)];
  const isJudging = objections.length === 0 && isJudgeAtWork(snapshot);
  if (isJudging && unranked.length > 0) return judging(unranked);
  if (isJudging) return judging([], `${settledWords(plan)} so far, but the judge is still at work.`);
  const blockers = [...objections, ...unranked];
  if (blockers.length > 0) {
    const headline = decideHeadline(blockers, plan.goal, snapshot);
    return standing("decide", headline, { action: "decide", label: "Decide" }, blockers);
  }
  const headline = `${settledWords(plan)}, and the batch is ready to sign off.`;
  return standing("ready", headline, { action: "accept", label: "Sign off" });
}

export function standingOf(snapshot: Snapshot, plan: BatchPlan): Standing {
  const { signoff, candidates, revision } = snapshot;
  if (revision.isArchived) return { ...ARCHIVED_STANDING, blockers: [] };
  const sentBack = lastSendBack(snapshot.journal);
  const hasNewImages = sentBack !== null && candidatesSince(sentBack, candidates.values()).length > 0;
  if (signoff && hasNewImages) {
    const headline = "New images have come since this batch was sent back, so its next round can start.";
    return standing("stale", headline, { action: "reopen", label: "Start the next round" });
  }
  if (signoff) return signedStanding(signoff);

  const missing = [...candidates.values()].filter((candidate) => candidate.missing).length;
  if (missing > 0) {
    const headline = `${count(missing, "image is missing or has", "images are missing or have")} changed.`;
    return standing("broken", headline, { action: "repair", label: "See which" }, folderObjections(snapshot));
  }

  const uncompared = plan.uncompared.flatMap(({ sha256, doesNotFit }) =>
    doesNotFit ? [] : (candidates.get(sha256) ?? []),
  );
  if (!revision.hasRanking && plan.uncompared.length > 0) {
    const headline = `None of the ${count(plan.uncompared.length, "image")} has been compared yet.`;
    return standing("uncompared", headline, { action: "compare", label: "Compare them" }, notCompared(uncompared));
  }
  if (!plan.met) return unsettledStanding(snapshot, plan, uncompared);
  const settled = settledStanding(snapshot, plan, uncompared);
  if (!sentBack || hasNewImages) return settled;
  const headline = `Round ${snapshot.journal.round} is open, and is still waiting for new images.`;
  return standing("sent-back", headline, { action: "decide", label: "Decide without them" }, settled.blockers);
}
