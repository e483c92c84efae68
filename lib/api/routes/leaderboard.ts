import { endStudyGoal, listStudies, setStudyGoal } from "../../review/study/study-goal.ts";
import { viewChoices, viewGrid, viewLeaderboard, viewPairsBetween } from "../../review/study/study-views.ts";
import { route } from "../route.ts";
import * as schemas from "../schemas/leaderboard.ts";
import { OK, okSchema } from "../schemas/ok.ts";

/** A parsed query has only the last of each parameter. */
function withFilters<Query>(query: Query, { url }: Request): Omit<Query, "where"> & { where: string[] } {
  return { ...query, where: new URL(url).searchParams.getAll("where").filter(Boolean) };
}

export const leaderboardRoutes = [
  route({
    method: "GET",
    path: "/leaderboard",
    summary: "Which source is best across the batches under a folder, by the judge and by people",
    access: "lead",
    query: schemas.studyQuerySchema,
    response: schemas.leaderboardSchema,
    handle: ({ runtime, query, request }) => viewLeaderboard(runtime, withFilters(query, request)),
  }),
  route({
    method: "GET",
    path: "/leaderboard/choices",
    summary: "The folders that hold batches, and the tags to group or filter one of them by",
    access: "lead",
    query: schemas.folderQuerySchema,
    response: schemas.choicesSchema,
    handle: ({ runtime, query }) => viewChoices(runtime, query.folder),
  }),
  route({
    method: "GET",
    path: "/leaderboard/grid",
    summary: "A study's prompts, each with every source's images and results",
    access: "lead",
    query: schemas.gridQuerySchema,
    response: schemas.gridSchema,
    handle: ({ runtime, query, request }) => viewGrid(runtime, withFilters(query, request)),
  }),
  route({
    method: "GET",
    path: "/leaderboard/pairs",
    summary: "The pairs on which two sources were compared",
    access: "lead",
    query: schemas.pairsQuerySchema,
    response: schemas.pairsBetweenSchema,
    handle: ({ runtime, query, request }) => viewPairsBetween(runtime, withFilters(query, request)),
  }),
  route({
    method: "GET",
    path: "/studies",
    summary: "The caller's studies that have the goal “which source is best”",
    access: "reviewer",
    response: schemas.studyListSchema,
    handle: async ({ runtime, actor }) => ({ studies: await listStudies(runtime, actor) }),
  }),
  route({
    method: "PUT",
    path: "/studies/goal",
    summary: "Give a study the goal “which source is best”, or change its budget",
    access: "lead",
    body: schemas.studyGoalRequestSchema,
    response: schemas.studyEntrySchema,
    handle: ({ runtime, actor, body: { folder = "", ...goal } }) => setStudyGoal(runtime, actor, folder, goal),
  }),
  route({
    method: "DELETE",
    path: "/studies/goal",
    summary: "End a study's goal; its answers stay",
    access: "lead",
    query: schemas.folderQuerySchema,
    response: okSchema,
    handle: ({ runtime, actor, query }) => endStudyGoal(runtime, actor, query.folder).then(() => OK),
  }),
];
