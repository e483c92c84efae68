import type { ImageRef } from "../contract/rows.ts";
import { count } from "../contract/wording/count.ts";
import { namesOf } from "../contract/wording/short-names.ts";
import type { Candidate } from "../folder/snapshot/candidates.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import { leadersOf } from "../ranking/standings.ts";
import type { BatchPlan } from "./batch-plan.ts";
import type { Cut } from "./row-groups.ts";
import { shortlistOf } from "./shortlist.ts";

/** What the ranking page and the report both say of the top of the ranking. */
export interface Leaders {
  /** Who leads, and how firmly. Empty where there is no ranking. */
  sentence: string;
  /** The image in first place, or all that are level for it. */
  images: ImageRef[];
  cut: Cut | null;
}

function sentenceOf({ report }: Snapshot, { goal, met }: BatchPlan, level: number): string {
  const [first, second] = report.ranking;
  if (!first) return "";
  const [name, nextName] = namesOf(report.ranking.slice(0, 2));
  if (!second) return `${name} is the only image that is ranked.`;
  if (report.games === 0) return "No comparison has been finished yet.";
  if (level > 1) return `${level > 2 ? count(level, "image") : `${name} and ${nextName}`} are in a dead heat.`;
  // A top K is settled in any order, which says nothing of its first place.
  const isWinner = met !== null && (goal.kind !== "top" || goal.k === 1);
  const leads = `${name} ${isWinner ? "wins" : met ? "leads" : "leads so far"}`;
  if (report.top_in_cycle) return `${leads}, although it is one of three images that beat each other in a ring.`;
  return `${leads}, ${first.close_to_next ? "narrowly " : ""}ahead of ${nextName}.`;
}

export function leadersIn(snapshot: Snapshot, plan: BatchPlan): Leaders {
  const { ranking } = snapshot.report;
  const level = ranking.length > 0 ? leadersOf(snapshot.ranked.standings).length : 0;
  const { sure, tied } = shortlistOf(snapshot, plan.goal);
  const rank = sure.length + tied.length;
  const hasCut = plan.goal.kind !== "everything" && rank < ranking.length;
  return {
    sentence: sentenceOf(snapshot, plan, level),
    images: ranking.slice(0, level),
    cut: hasCut ? { rank, places: plan.goal.kind === "top" ? plan.goal.k : 1, settled: plan.met !== null } : null,
  };
}

/** The images that pages show as not yet compared. */
export function uncomparedCandidates({ candidates }: Snapshot, { uncompared }: BatchPlan): Candidate[] {
  return uncompared.flatMap(({ sha256 }) => candidates.get(sha256) ?? []);
}
