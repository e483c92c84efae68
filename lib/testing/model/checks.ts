import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { checkCertain } from "./certain.ts";
import { IMAGES, imageOf } from "./judged-folder.ts";
import { questionOf } from "./model.ts";
import { pairsAmong, triplesAmong, type World } from "./world.ts";

const REPAIR_PATIENCE_MS = 20_000;

function rulingsBy(rulingOn: (pair: string) => string | undefined) {
  return Object.fromEntries(pairsAmong(IMAGES).flatMap((pair) => (rulingOn(pair) ? [[pair, rulingOn(pair)]] : [])));
}

function checkRulings({ folder, model }: World) {
  const read = folder.read();
  const written = rulingsBy((pair) => read.get(pair)?.ruling);
  assert.deepEqual(
    written,
    rulingsBy((pair) => model.rulingOn(pair)),
    "the rulings in matches.jsonl",
  );
  const accepted = triplesAmong(IMAGES).filter((cycle) => model.isAccepted(cycle));
  assert.deepEqual(folder.acceptedCycles(), accepted, "the accepted cycles in review.jsonl");
}

function checkNotes({ folder, model, tasks, imports }: World) {
  const votes = tasks.filter(({ by }) => !model.settings.excluded.has(by)).map(({ vote }) => vote);
  const rulings = [...pairsAmong(IMAGES), ...triplesAmong(IMAGES)].map((question) => model.directOn(question));
  const text = folder.text("matches.jsonl") + folder.text("review.jsonl");
  const notes = [...votes, ...rulings, ...imports].flatMap((said) => said?.note ?? []);
  assert.deepEqual(
    notes.filter((note) => !text.includes(note)),
    [],
    "the notes that are in no file",
  );
}

/** The server's ranking counts the games that the model has, whatever the files hold just now. */
export async function checkGames(world: World) {
  const { ranking, abstained, cycles } = await world.lead.ranking(world.id);
  const games = Object.entries(world.playedGames());
  const expected = [...world.images].map((image) => {
    const results = games.filter(([pair]) => pair.includes(image)).map(([, result]) => result);
    const wins = results.filter((result) => result === image).length;
    const ties = results.filter((result) => result === "tie" || result === "abstained").length;
    return [image, wins, results.length - wins - ties, ties];
  });
  const hasPlayed = ([, ...figures]) => figures.some(Boolean);
  const told = ranking.map(({ sha256, wins, losses, ties }) => [imageOf(sha256), wins, losses, ties]).sort();
  assert.deepEqual(told.filter(hasPlayed), expected.filter(hasPlayed), "each image's wins, losses and ties");
  const questionsIn = (rows) => rows.map(({ files }) => questionOf(files.map((file) => parseInt(file)))).sort();
  const pairs = games.flatMap(([pair, result]) => (result === "abstained" ? [pair] : []));
  assert.deepEqual(questionsIn(abstained), pairs.sort(), "the abstained pairs");
  const open = triplesAmong(world.images).filter((cycle) => world.isOpen(cycle, Object.fromEntries(games)));
  assert.deepEqual(questionsIn(cycles.filter(({ asked }) => !asked)), open, "the open cycles");
}

/** After an overwrite, the server puts people's rows and its part of verdict.json back by itself. */
export async function untilRepaired(world: World) {
  for (const deadline = Date.now() + REPAIR_PATIENCE_MS; ; await setTimeout(5)) {
    await world.lead.get("/batches");
    try {
      await world.saved();
      checkRulings(world);
      if (world.signoff)
        assert.match(world.folder.text("verdict.json"), /"signoff"/, "verdict.json after an overwrite");
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** What must hold after every action. */
export async function checkStep(world: World) {
  checkRulings(world);
  checkNotes(world);
  await checkGames(world);
  await checkCertain(world);
}
