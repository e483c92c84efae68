import assert from "node:assert/strict";
import { answerTo, bodyOf, oneOf, personOf, type Choices } from "./choices.ts";
import { fileOf, hashOf } from "./judged-folder.ts";
import { pairsOf, winnerOf } from "./model.ts";
import { LEADS, pairsAmong, type World } from "./world.ts";

const countsWholly = (world: World) => (question: string) =>
  [...question].every((image) => world.images.includes(image));

/** Mostly a pair that people have been asked about, since that is where the rules meet. */
function pairOf(world: World, which: number) {
  const asked = world.tasks.flatMap(({ question }) => pairsOf(question)).filter(countsWholly(world));
  return oneOf([...asked, ...asked, ...pairsAmong(world.images)], which);
}

/** A lead must have seen the images before ruling on them. */
async function rulingRoute(world: World, by: string, images: string) {
  const hashes = [...images].map(hashOf);
  await world.people[by].see({ images: hashes.map((hash) => ({ url: `${world.route}/images/${hash}` })) });
  return `${world.route}/${images.length === 2 ? "pairs" : "cycles"}/${hashes.join("/")}/ruling`;
}

async function rule(world: World, question: string | undefined, choices: Choices) {
  if (!question) return;
  const by = personOf(choices, LEADS);
  const vote = { answer: answerTo(question, choices.how), note: choices.noted ? world.newNote() : undefined };
  const images = choices.variant ? [...question].reverse().join("") : question;
  const route = await rulingRoute(world, by, images);
  if (!(await world.decides(world.people[by].call("PUT", route, bodyOf(images, vote))))) return;
  world.model.ruleDirectly(by, question, vote.answer, vote.note);
  const kind = question.length === 2 ? "rule on a pair" : vote.answer === "accept" ? "accept a cycle" : "order a cycle";
  world.did(`${kind} as a lead`, by, question, vote.answer, vote.note);
}

export async function importRows(world: World, query: string, text: string) {
  const response = await world.lead.postText(`${world.route}/import?${query}`, text);
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error.message), answer.error, { status: response.status });
}

export function rowOf([left, right]: string, winner: string, rest: object) {
  const side = winner === "tie" ? "tie" : winner === left ? "left" : "right";
  return `${JSON.stringify({ left: fileOf(left), right: fileOf(right), winner: side, ...rest })}\n`;
}

export const leadActions = {
  rulePair: (world: World, choices: Choices) => rule(world, pairOf(world, choices.which), choices),

  ruleCycle(world: World, choices: Choices) {
    // Only a cycle that somebody was asked about can be ruled.
    const asked = world.tasks.map(({ question }) => question).filter((question) => question.length === 3);
    return rule(world, oneOf(asked.filter(countsWholly(world)), choices.which), choices);
  },

  async takeBack(world: World, choices: Choices) {
    const { model } = world;
    const by = personOf(choices, LEADS);
    const ruled = pairsAmong(world.images).filter((pair) => model.rulingOn(pair));
    const pair = oneOf(ruled, choices.which);
    if (!pair || !(await world.decides(world.people[by].call("DELETE", await rulingRoute(world, by, pair))))) return;
    world.did(model.directOn(pair) ? "take a ruling back" : "withdraw the answers", by, pair);
    model.takeBack(pair);
  },

  async importVotes(world: World, { which, how }: Choices) {
    const [pair, note] = [pairOf(world, which), world.newNote()];
    const answer = answerTo(pair, how);
    const text = rowOf(pair, winnerOf(pair, answer), { voter: `voter of ${note}`, note });
    if (!(await world.decides(importRows(world, "votes=true", text)))) return;
    world.model.importVotes(pair, answer);
    world.imports.push({ pair, text, note });
    world.did("import votes", pair, answer, note);
  },

  async importAgain(world: World, { which }: Choices) {
    const counted = world.imports.filter(({ pair }) => countsWholly(world)(pair));
    const again = oneOf(counted, which);
    if (!again || world.signoff) return;
    await importRows(world, "votes=true", again.text);
    world.did("import the same votes again", again.note);
  },

  /** Brings somebody back oftener than not, so that there are people left to vote. */
  async exclude(world: World, choices: Choices) {
    const { excluded } = world.settings;
    const name = (choices.how % 3 > 0 && oneOf([...excluded], choices.which)) || personOf(choices);
    const isBack = excluded.delete(name);
    if (!isBack) excluded.add(name);
    const other = world.people[LEADS.find((lead) => lead !== name)];
    await other.call(isBack ? "DELETE" : "PUT", `/people/${world.people[name].id}/exclusion`);
    if (!isBack) for (const task of world.tasks) if (task.by === name && !task.vote) task.lease = "gone";
    world.did(isBack ? "bring back" : "exclude", name);
  },

  async changeRule(world: World) {
    const rule = world.settings.rule === "one" ? "agreement" : "one";
    await world.lead.call("PATCH", `${world.route}/setup`, { rule });
    world.settings.rule = rule;
    world.did("change the rule", rule);
  },

  async signOff(world: World, { variant }: Choices) {
    if (world.signoff && !world.isStale()) return;
    const chosen = [fileOf(world.images[0])];
    await world.lead.see({ images: [{ url: `${world.route}/images/${hashOf(world.images[0])}` }] });
    const choice = { chosen, reason: "it is the first", acceptOpen: true, confirmBothBad: true };
    const { signoff } = await world.lead.signOff(world.id, variant ? { result: "sent back" } : choice);
    world.signoff = { result: signoff.result, ranked: world.ranked() };
    world.sentBackWith = signoff.result === "sent back" ? [...world.images].join("") : null;
    world.did("sign off", signoff.result);
  },

  async reopen(world: World) {
    if (!world.signoff) return;
    const { joined } = await world.lead.post(`${world.route}/reopen`);
    assert.deepEqual(joined.sort(), [...world.loose].map(fileOf), "the images that join at a reopening");
    Object.assign(world, { signoff: null, joined: world.joined + world.loose, loose: "" });
    world.did("reopen", ...joined);
  },
};
