import type { Actor } from "../../accounts/actor.ts";
import { folderPath, isUnder } from "../../contract/batch-name.ts";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import type { StudyGoal } from "../../contract/study.ts";
import { drawPairs } from "../../leaderboard/draw.ts";
import { comparedTag } from "../../leaderboard/leaderboard.ts";
import { progressOf, type StudyProgress } from "../../leaderboard/progress.ts";
import { select } from "../../leaderboard/selection.ts";
import type { Standings } from "../../leaderboard/standings.ts";
import type { Context } from "../context.ts";
import { visibleBatches } from "../listing/visible-batches.ts";
import { STUDY_GOAL, studyGoals } from "../study-goals.ts";
import { openStudy, studyIn, type ServedStudy } from "./served-study.ts";

export interface StudyEntry extends StudyProgress {
  folder: string;
  prompts: number;
}

export interface StudyWithGoal extends ServedStudy {
  goal: StudyGoal;
  /** Whether every batch of it is given to the caller. Answers from only some would be no fair sample. */
  isGiven: boolean;
}

/** The studies with a goal of which someone sees any batch. */
export async function studiesFor(context: Context, actor: Actor): Promise<StudyWithGoal[]> {
  const goals = await studyGoals(context);
  if (goals.size === 0) return [];
  const listings = await context.batches.list();
  const given = new Set((actor.role === "lead" ? listings : await visibleBatches(context, actor)).map(({ id }) => id));
  return [...goals].sort().flatMap(([folder, goal]) => {
    const study = studyIn(context, listings, folder);
    const { length } = study.batches.filter(({ id }) => given.has(id));
    return length > 0 ? { ...study, goal, isGiven: length === study.batches.length } : [];
  });
}

/** A study that has outgrown a leaderboard asks nothing, and must not take the list down with it. */
export function entryOf({ folder, batches }: ServedStudy, goal: StudyGoal, known?: Standings): StudyEntry {
  try {
    return { folder, prompts: batches.length, ...progressOf(batches, goal, known) };
  } catch (error) {
    if (errorCode(error) !== "too-many-sources") throw error;
    const headline = "This study has more sources than a leaderboard compares, so it asks nothing.";
    return { folder, prompts: batches.length, ...goal, answers: 0, stage: "spent", headline };
  }
}

export async function listStudies(context: Context, actor: Actor): Promise<StudyEntry[]> {
  return (await studiesFor(context, actor)).filter(({ isGiven }) => isGiven).map((study) => entryOf(study, study.goal));
}

export async function setStudyGoal(
  context: Context,
  actor: Actor,
  typed: string,
  goal: StudyGoal,
): Promise<StudyEntry> {
  const study = await openStudy(context, typed);
  const { folder, batches } = study;
  const overlaps = (other: string): boolean => other !== folder && (isUnder(other, folder) || isUnder(folder, other));
  const other = [...(await studyGoals(context)).keys()].find(overlaps);
  if (other !== undefined) {
    const message = `the study of ${other || "all batches"} has this goal already, and shares batches with this one; end its goal first`;
    throw new TiebreakError("conflict", "other-study", message);
  }
  if (comparedTag(batches, goal) !== goal.by || drawPairs(select(batches, goal), 1).length === 0) {
    const message = `no batch here has two images that differ in ${JSON.stringify(goal.by)}, so there is nothing to ask`;
    throw new TiebreakError("invalid", "no-rivals", message);
  }
  await context.settings.write(actor, STUDY_GOAL, `folder:${folder}`, goal);
  return entryOf(study, goal);
}

/** The answers stay in the folders, and go on counting. */
export async function endStudyGoal(context: Context, actor: Actor, typed = ""): Promise<void> {
  const folder = folderPath(typed);
  if ((await studyGoals(context)).has(folder))
    await context.settings.write(actor, STUDY_GOAL, `folder:${folder}`, undefined);
}
