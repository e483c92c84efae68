import { keepPreviousData } from "@tanstack/react-query";
import { API_ROOT } from "../../contract/api-root.ts";
import type * as Study from "../schemas/leaderboard.ts";
import { refetching, type Mutation } from "./accounts.ts";
import { getQuery, type Query } from "./query.ts";
import { request, withQuery } from "./transport.ts";

export type { LeaderboardView, StudyChoices, StudyEntry } from "../schemas/leaderboard.ts";

/** A study, as it is grouped and filtered. */
export interface StudyView {
  folder: string;
  by: string;
  where: string[];
}

function studyQuery<Data>(
  path: string,
  { where, ...view }: StudyView,
  more: Record<string, string | number> = {},
): Query<Data> {
  const given = Object.entries({ ...view, ...more }).flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
  const address = `${path}?${new URLSearchParams([...given, ...where.map((condition) => ["where", condition])])}`;
  return getQuery<Data>(["batches", "study", address], address);
}

export function leaderboardQuery(view: StudyView): Query<Study.LeaderboardView> {
  return studyQuery("/leaderboard", view);
}

export function gridQuery(view: StudyView, offset: number, limit: number): Query<Study.Grid> {
  return { ...studyQuery<Study.Grid>("/leaderboard/grid", view, { offset, limit }), placeholderData: keepPreviousData };
}

export function pairsBetweenQuery(
  view: StudyView,
  page: { source: string; rival: string; offset: number; limit: number },
): Query<Study.PairsBetween> {
  return { ...studyQuery<Study.PairsBetween>("/leaderboard/pairs", view, page), placeholderData: keepPreviousData };
}

export function choicesQuery(folder: string): Query<Study.StudyChoices> {
  const query = getQuery<Study.StudyChoices>(
    ["batches", "choices", folder],
    withQuery("/leaderboard/choices", { folder }),
  );
  return { ...query, placeholderData: keepPreviousData };
}

export const studiesQuery: Query<Study.StudyList> = getQuery(["batches", "studies"], "/studies");

export const studyGoalMutation: Mutation<Study.StudyEntry, Pick<Study.StudyEntry, "folder" | "by" | "budget">> = {
  mutationFn: (body) => request("/studies/goal", { method: "PUT", body }),
  ...refetching(["batches"]),
};

export const endStudyGoalMutation: Mutation<unknown, string> = {
  mutationFn: (folder) => request(withQuery("/studies/goal", { folder }), { method: "DELETE" }),
  ...refetching(["batches"]),
};

export function studyExportUrl(folder: string, format: string, peopleOnly: boolean): string {
  return API_ROOT + withQuery("/export", { folder, format, peopleOnly });
}
