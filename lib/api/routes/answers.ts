import { ownAnswers, ownAnswersEverywhere } from "../../review/dealing/own-answers.ts";
import { reveal, revealComposite } from "../../review/dealing/reveal.ts";
import { image } from "../responses.ts";
import { route } from "../route.ts";
import { answersQuerySchema, answersSchema, revealSchema } from "../schemas/answers.ts";

export const answerRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/answers",
    summary: "The reviewer's own answers in a batch",
    access: "reviewer",
    response: answersSchema,
    handle: async ({ runtime, actor, batch }) => ownAnswers(runtime, actor, await batch()),
  }),
  route({
    method: "GET",
    path: "/answers",
    summary: "The reviewer's own latest answers, across batches",
    access: "reviewer",
    query: answersQuerySchema,
    response: answersSchema,
    handle: ({ runtime, actor, query }) => ownAnswersEverywhere(runtime, actor, query.study),
  }),
  route({
    method: "GET",
    path: "/tasks/:task/reveal",
    summary: "After one's own vote: the file names, the judge's looks, and what the ruling moved",
    access: "reviewer",
    response: revealSchema,
    handle: ({ runtime, actor, params }) => reveal(runtime, actor, params.task),
  }),
  route({
    method: "GET",
    path: "/tasks/:task/composites/:index",
    summary: "After one's own vote: what the judge saw, without its metadata; `index` counts the reveal's `orders`",
    access: "reviewer",
    response: "image/*",
    handle: async ({ runtime, actor, params }) =>
      image(await revealComposite(runtime, actor, params.task, Number(params.index))),
  }),
];
