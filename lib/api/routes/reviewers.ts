import * as z from "zod";
import { voteSchema } from "../../contract/vote.ts";
import { listDisagreements } from "../../review/team/disagreements.ts";
import { setExcluded } from "../../review/team/exclusion.ts";
import { viewReviewers } from "../../review/team/reviewer-measures.ts";
import { ruleCycleAsLead } from "../../review/voting/lead-cycle-ruling.ts";
import { route } from "../route.ts";
import { OK, okSchema } from "../schemas/ok.ts";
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
    handle: ({ runtime, actor, params }) => setExcluded(runtime, actor, params.person, true),
  }),
  route({
    method: "DELETE",
    path: "/people/:person/exclusion",
    summary: "Bring a person's votes back; the rulings follow",
    access: "lead",
    response: exclusionSchema,
    handle: ({ runtime, actor, params }) => setExcluded(runtime, actor, params.person, false),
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
  route({
    method: "PUT",
    path: "/batches/:batch/cycles/:left/:middle/:right/ruling",
    summary: "Rule on a cycle, above the votes so far; its images go by hash",
    access: "lead",
    body: voteSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, params: { left, middle, right }, body }) =>
      ruleCycleAsLead(runtime, actor, await batch(), [left, middle, right], body).then(() => OK),
  }),
];
