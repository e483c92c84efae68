import type { ImageRef } from "../contract/rows.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { gameBetween, type GameResult } from "../ranking/game-view.ts";
import type { GoalProgress } from "../triage/stop-signal.ts";
import type { BatchPlan } from "./batch-plan.ts";

/** The head-to-head results are given among this many level images at most. */
const HEAD_TO_HEAD_AMONG = 12;

/** How two level images did against each other. */
export interface HeadToHead {
  /** The winner first, if there is one. */
  images: [ImageRef, ImageRef];
  result: Exclude<GameResult, "lost">;
}

export interface Settlement extends GoalProgress {
  /** The share of plausible answers to the open pairs that keep the top, where it had to be estimated. */
  kept: number | null;
  /** The images that meet the goal as the games stand, best first. */
  top: ImageRef[];
  /** Those of them that are in a dead heat. */
  level: ImageRef[];
  headToHead: HeadToHead[];
}

export function progressIn({ goal, met, tournament, openCycles, decisive, level }: BatchPlan): GoalProgress {
  const deadHeat = met !== null && level.length > 0;
  return { goal, met, openPairs: tournament.abstained.length, openCycles, decisive, deadHeat, pending: false };
}

function headToHead({ ledger }: Batch, first: ImageRef, second: ImageRef): HeadToHead {
  const { result } = gameBetween(ledger, first.sha256, second.sha256);
  return result === "lost" ? { images: [second, first], result: "won" } : { images: [first, second], result };
}

export function settlementIn(batch: Batch, plan: BatchPlan): Settlement {
  const progress = progressIn(plan);
  const imageOf = (number: number): ImageRef => plan.images[number]!;
  const level = progress.deadHeat ? plan.level.map(imageOf) : [];
  const compared = level.slice(0, HEAD_TO_HEAD_AMONG);
  return {
    ...progress,
    kept: plan.kept,
    top: plan.top.map(imageOf),
    level,
    headToHead: compared.flatMap((first, at) =>
      compared.slice(at + 1).map((second) => headToHead(batch, first, second)),
    ),
  };
}
