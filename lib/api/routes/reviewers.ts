import * as z from "zod";
import { listDisagreements } from "../../review/disagreements.ts";
import { setExcluded } from "../../review/exclusion.ts";
import { viewReviewers } from "../../review/reviewer-measures.ts";
import { route } from "../route.ts";
import { disagreementsSchema, exclusionSchema, reviewersSchema } from "../schemas/reviewers.ts";

const inBatchSchema = z.object({ batch: z.string().optional().describe("Only this batch") });

export const reviewerRoutes = [
  route({
    method: "GET",
    path: "/reviewers",
    summary: "Each reviewer's count, pace, lean and agreement, and the team's alpha",
    access: "lead",
    query: inBatchSchema,
    response: reviewersSchema,
    handle: ({ runtime, query }) => viewReviewers(runtime, query.batch),
  }),
  route({
    method: "PUT",
    path: "/people/:person/exclusion",
    summary: "Exclude a person's votes; the rulings follow",
    access: "lead",
    response: exclusionSchema,
    audit: (_input, { name, votes }) => ({ person: name, votes }),
    handle: ({ runtime, params }) => setExcluded(runtime, params.person, true),
  }),
  route({
    method: "DELETE",
    path: "/people/:person/exclusion",
    summary: "Bring a person's votes back; the rulings follow",
    access: "lead",
    response: exclusionSchema,
    audit: (_input, { name, votes }) => ({ person: name, votes }),
    handle: ({ runtime, params }) => setExcluded(runtime, params.person, false),
  }),
  route({
    method: "GET",
    path: "/disagreements",
    summary: "Questions on which reviewers differ, with each vote and the judge's looks",
    access: "lead",
    query: inBatchSchema.extend({ settled: z.stringbool().optional().describe("The settled, in place of the open") }),
    response: disagreementsSchema,
    handle: ({ runtime, query }) => listDisagreements(runtime, query),
  }),
];
