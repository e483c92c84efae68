import * as z from "zod";
import { letRulingsGo, restoreRulings } from "../../review/voting/restore-rulings.ts";
import { route } from "../route.ts";
import { OK, okSchema } from "../schemas/ok.ts";

const choiceSchema = okSchema.extend({ rulings: z.int().describe("How many; 0 if none was lost") });

export const lostRulingRoutes = [
  route({
    method: "POST",
    path: "/batches/:batch/lost-rulings",
    summary: "Put back the rulings that the folder has lost and the database still has",
    access: "lead",
    response: choiceSchema,
    handle: async ({ runtime, actor, batch }) => ({
      ...OK,
      rulings: await restoreRulings(runtime, actor, await batch()),
    }),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/lost-rulings",
    summary: "Let the lost rulings go; their votes are withdrawn, and the questions are asked again",
    access: "lead",
    response: choiceSchema,
    handle: async ({ runtime, actor, batch }) => ({
      ...OK,
      rulings: await letRulingsGo(runtime, actor, await batch()),
    }),
  }),
];
