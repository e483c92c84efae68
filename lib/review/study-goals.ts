import { isUnder } from "../contract/batch-name.ts";
import { studyGoalSchema, type StudyGoal } from "../contract/study.ts";
import type { Context } from "./context.ts";
import { folderOfScope, pathScope } from "./folder-scopes.ts";
import type { Setting } from "./settings.ts";

export const STUDY_GOAL: Setting<StudyGoal | null> = { name: "study", schema: studyGoalSchema, initial: null };

/** The folders that have the goal "which source is best", by name. The empty name stands for all that is served. */
export async function studyGoals({ settings }: Context): Promise<Map<string, StudyGoal>> {
  const { values } = await settings.load(STUDY_GOAL);
  const goals = new Map<string, StudyGoal>();
  if (values.size === 0) return goals;
  const [whole, ...others] = settings.folders.possibleFolders("").map((folder) => values.get(pathScope(folder)));
  if (whole && others.every(Boolean)) return goals.set("", whole);
  for (const [scope, goal] of values) {
    const name = settings.folders.nameOf(folderOfScope(scope) ?? "")?.normalize();
    if (goal && name && !name.startsWith("../")) goals.set(name, goal);
  }
  return goals;
}

/** The batches that are reviewed and signed off one by one: those of no study with a goal. */
export async function outsideStudies<Listed extends { name: string }>(
  context: Context,
  listings: readonly Listed[],
): Promise<Listed[]> {
  const folders = [...(await studyGoals(context)).keys()];
  return listings.filter(({ name }) => !folders.some((folder) => isUnder(folder, name)));
}
