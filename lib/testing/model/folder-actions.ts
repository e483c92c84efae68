import assert from "node:assert/strict";
import { answerTo, oneOf, type Choices } from "./choices.ts";
import { checkGames, untilRepaired } from "./checks.ts";
import { hashOf, IMAGES } from "./judged-folder.ts";
import { importRows, rowOf } from "./lead-actions.ts";
import { winnerOf } from "./model.ts";
import { pairsAmong, type World } from "./world.ts";

const winnerBy = (pair: string, how: number) => winnerOf(pair, answerTo(pair, how));

function look(world: World, { which, how, variant }: Choices, elsewhere = false) {
  const pair = oneOf(pairsAmong(world.images), which);
  const [order, winner] = [variant ? "2" : "1", winnerBy(pair, how)] as const;
  world.folder.look(pair, order, winner, { elsewhere });
  world.did(elsewhere ? "a look in the judge's own copy" : "a judge's look", pair, `order ${order}`, winner);
}

export const folderActions = {
  look: async (world: World, choices: Choices) => look(world, choices),

  /** It may settle a pair that the first judge left open, if its own two orders agree, and can change nothing else. */
  async secondJudge(world: World, { which, how, variant }: Choices) {
    const seen = pairsAmong(world.images).filter((pair) => world.folder.hasLooks(pair));
    const pair = oneOf([...seen.filter((pair) => world.isOpen(pair)), ...seen], which);
    if (!pair) return;
    const [winner, judge] = [oneOf([...pair], how), `judge ${world.model.now}`];
    const swapped = [...pair].reverse().join("");
    const text =
      rowOf(pair, winner, { judge }) + rowOf(swapped, variant ? pair.replace(winner, "") : winner, { judge });
    const [before, maySettle] = [world.games(), world.isOpen(pair) && !variant];
    if (!(await world.decides(importRows(world, "", text)))) return;
    const after = world.games();
    const settles = maySettle && after[pair] === winner;
    world.did(settles ? "a second judge settles a pair" : "a second judge is kept aside", pair, text);
    assert.deepEqual(after, settles ? { ...before, [pair]: winner } : before, "the games after a second judge");
  },

  /** A new file joins when a lead says so; during a sign-off, at the reopening. */
  async addImage(world: World) {
    const image = IMAGES[world.joined.length + world.loose.length];
    if (!image) return;
    world.folder.addImage(image);
    if (world.signoff) world.loose += image;
    else {
      await world.lead.post(`${world.route}/images/${hashOf(image)}/join`);
      world.joined += image;
    }
    world.did("add an image", image);
  },

  async retire(world: World, { which }: Choices) {
    const image = oneOf([...world.retired], which) ?? oneOf([...world.images], which);
    const isBack = world.retired.has(image);
    const route = `${world.route}/images/${hashOf(image)}/${isBack ? "join" : "retire"}`;
    if (!(await world.decides(world.lead.post(route)))) return;
    if (!world.retired.delete(image)) world.retired.add(image);
    world.did(isBack ? "bring an image back" : "retire an image", image);
  },

  async restart(world: World) {
    await world.server.stop();
    await world.server.start();
    world.did("restart");
  },

  async move(world: World) {
    await world.saved();
    world.folder.move();
    world.did("move the folder");
    const { batches } = await world.lead.get("/batches");
    assert.deepEqual(
      batches.map(({ id }) => id),
      [world.id],
      "the list after a move",
    );
  },

  async overwrite(world: World, choices: Choices) {
    if (choices.noted) look(world, choices, true);
    const how = oneOf(["rsync", "cp"] as const, choices.who);
    await world.saved();
    world.folder.overwrite(how);
    world.did("overwrite the files", how);
    await checkGames(world);
    await untilRepaired(world);
  },
};
