import assert from "node:assert/strict";
import { newMatchRow, rank } from "../../index.ts";
import { ordersOf } from "./choices.ts";
import { imageOf, pairRowOf } from "./judged-folder.ts";
import { pairsOf, questionOf, winnerOf } from "./model.ts";
import { triplesAmong, type World } from "./world.ts";

type Games = Record<string, string>;

/** The images in the first places, and any that are level with the last of them. */
function topOf(games: Games, places: number) {
  const pairs = Object.keys(games).map(pairRowOf);
  const looks = Object.entries(games).flatMap(([pair, result], at) => {
    const winner = result === pair[0] ? "a" : result === pair[1] ? "b" : null;
    return result === "waiting" ? [] : [newMatchRow(pairs[at], "1", winner), newMatchRow(pairs[at], "2", winner)];
  });
  const { ranking } = rank(pairs, looks);
  const last = ranking.slice(0, places).at(-1);
  return questionOf(ranking.filter(({ strength }) => strength >= last.strength).map(({ sha256 }) => imageOf(sha256)));
}

/** The games after every way of answering the questions, or of leaving some as they are. */
function outcomesOf(games: Games, questions: string[]) {
  let outcomes = [games];
  for (const question of questions) {
    const answers = question.length === 2 ? [...ordersOf(question), "tie"] : ordersOf(question);
    const changes = answers.map((answer) =>
      Object.fromEntries(pairsOf(question).map((pair) => [pair, winnerOf(pair, answer)])),
    );
    const all = outcomes.flatMap((outcome) => [outcome, ...changes.map((change) => ({ ...outcome, ...change }))]);
    outcomes = [
      ...new Map(
        all.map((outcome) => [Object.values(outcome).join().replaceAll("abstained", "tie"), outcome]),
      ).values(),
    ];
  }
  return outcomes;
}

/** Where the server says "certain", tries every answer to the open questions with the library's `rank`. */
export async function checkCertain(world: World) {
  const { met, top } = await world.lead.get(`${world.route}/goal`);
  if (met !== "certain") return;
  const games = world.games();
  const open = [...Object.keys(games), ...triplesAmong(world.images)].filter((question) =>
    world.isOpen(question, games),
  );
  const story = `certain with ${JSON.stringify(games)}`;
  const played = Object.keys(world.playedGames()).join("");
  assert.deepEqual(
    [...world.images].filter((image) => !played.includes(image)),
    [],
    `${story}: images that met nobody`,
  );
  if (world.goal.kind === "everything") return assert.deepEqual(open, [], `${story}: the open questions`);
  world.count(open.length > 0 ? "checked: certain, with questions open" : "checked: certain, with none open");
  const told = questionOf(top.map((file) => parseInt(file)));
  for (const outcome of outcomesOf(games, open))
    assert.equal(topOf(outcome, world.goal.k ?? 1), told, `${story}: the top after ${JSON.stringify(outcome)}`);
}
