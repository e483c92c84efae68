import path from "node:path";
import { numberOf, writeBatch } from "./batch.ts";
import { roundRobin } from "./fixtures.ts";

const MODELS = ["ant", "bee", "cat"];

/**
 * A batch for each prompt, in which image n is by model n. Unless `howOf(prompt, x, y)` says otherwise, the judge has the
 * lower number win. Even prompts are of the category `animals`, and only `ant` uses the sampler `euler`.
 */
export function writeStudy(root, prompts, { models = MODELS, howOf = () => "a" } = {}) {
  return Array.from({ length: prompts }, (_, prompt) => {
    const games = roundRobin(models.length, (x, y) => howOf(prompt, x, y));
    const verdict = { brief: `prompt ${prompt}`, tags: { category: prompt % 2 ? "places" : "animals" } };
    const batch = writeBatch(path.join(root, `p${prompt}`), games, { verdict });
    batch.editVerdict(({ items }) => ({
      items: items.map((item, n) => ({ ...item, model: models[n], sampler: n === 0 ? "euler" : "ddim" })),
    }));
    return batch;
  });
}

/** The current task from a study, with its images fetched. */
export async function takeFromStudy(client, study, body = {}) {
  const deal = await client.post("/tasks", { study, ...body });
  if (deal.task) await client.see(deal.task);
  return deal;
}

/** The vote for the image with the higher number, which is against the judge. */
export const higherWins = ({ images: [left, right] }) => ({
  pick: numberOf(left) > numberOf(right) ? "left" : "right",
});

/** Answers until nothing is dealt, or `most` times. Gives the tasks. */
export async function answerStudy(client, study, voteOn = higherWins, most = Infinity) {
  const tasks = [];
  for (let task; tasks.length < most && (task = (await takeFromStudy(client, study)).task); tasks.push(task))
    await client.vote(task, voteOn(task));
  return tasks;
}
