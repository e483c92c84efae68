import assert from "node:assert/strict";
import { numberOf } from "../batch.ts";
import { answerTo, bodyOf, oneOf, personOf, type Choices } from "./choices.ts";
import { questionOf } from "./model.ts";
import type { Task, World } from "./world.ts";

const isInHand = ({ vote, lease }: Task) => !vote && lease !== "gone";
const answered = (world: World) => world.tasks.filter(({ vote }) => vote);
const unanswered = (world: World) => world.tasks.filter(({ vote }) => !vote);

/** Asking again renews the caller's tasks, and drops those that have closed and the second of two alike. */
function renewHand(world: World, by: string) {
  const hand = world.tasks.filter((task) => task.by === by && isInHand(task));
  hand.sort((x, y) => (y.undoneAt ?? 0) - (x.undoneAt ?? 0));
  for (const task of hand) {
    const isKept = world.isOpen(task.question) && task === hand.find(({ question }) => question === task.question);
    task.lease = isKept ? "current" : "gone";
  }
}

async function deal(world: World, by: string, request: { ahead?: boolean; skipped?: boolean }) {
  if (world.settings.excluded.has(by)) return undefined;
  const { task, next } = await world.people[by].post(`${world.route}/tasks`, request);
  if (world.signoff) return void assert.equal(task, null, "a signed-off batch dealt a task");
  renewHand(world, by);
  for (const dealt of [task, next]) {
    if (!dealt || world.tasks.some(({ id }) => id === dealt.id)) continue;
    const images = dealt.images.map(numberOf).join("");
    const question = questionOf(images);
    assert.ok(world.isOpen(question), `${question} was dealt, and is not open`);
    for (const other of world.tasks) if (other.question === question && other.lease === "expired") other.lease = "gone";
    const { id, seq } = dealt;
    world.tasks.push({ id, by, question, images, lease: "current", dealtAt: world.model.now, seq, requests: [] });
    await world.people[by].see(dealt);
    world.did("deal", by, question, `as task ${world.tasks.length}`);
  }
  return world.tasks.find(({ id }) => id === task?.id);
}

function request(world: World, task: Task, { vote, seq }: Task["requests"][number], insist?: boolean) {
  const person = world.people[task.by];
  const sent = vote ? person.vote(task, { ...bodyOf(task.images, vote), seq, insist }) : person.undo(task, seq);
  return world.decides(sent);
}

/** Sends a vote, or with none an undo, and tells the model. */
async function send(world: World, what: string, task: Task, vote: Task["vote"], hasSeq: boolean, insist?: boolean) {
  const { model } = world;
  const sent = { vote, seq: hasSeq ? task.seq + 1 : undefined };
  if (!(await request(world, task, sent, insist))) return;
  world.tick();
  if (vote) {
    const firstAt = task.lease === "current" ? model.now : (task.undoneAt ?? task.dealtAt);
    model.vote(task.id, task.by, task.question, vote.answer, { insist, firstAt });
  } else if (task.vote) {
    model.undo(task.id);
    Object.assign(task, { lease: "current", undoneAt: model.now });
  }
  Object.assign(task, { vote, seq: sent.seq ?? task.seq });
  task.requests.push(sent);
  world.did(what, task.by, task.question, `in task ${world.tasks.indexOf(task) + 1}`, vote?.answer, vote?.note);
}

async function firstVote(world: World, task: Task | undefined, { how, noted, variant }: Choices) {
  if (!task) return;
  const answer = answerTo(task.question, how);
  const kind = task.question.length === 2 ? "vote on a pair" : answer === "accept" ? "accept a cycle" : "order a cycle";
  const vote = { answer, note: noted ? world.newNote() : undefined };
  await send(world, task.lease === "current" ? kind : "vote late", task, vote, variant);
}

/** An action on one of the tasks that `among` gives, if it gives any. */
const onTask =
  (among: (world: World) => Task[], act: (world: World, task: Task, choices: Choices) => Promise<unknown>) =>
  async (world: World, choices: Choices) => {
    const task = oneOf(among(world), choices.which);
    if (task) await act(world, task, choices);
  };

export const reviewerActions = {
  deal: (world: World, choices: Choices) =>
    deal(world, personOf(choices), { ahead: choices.variant, skipped: choices.noted }),

  answer: async (world: World, choices: Choices) => firstVote(world, await deal(world, personOf(choices), {}), choices),

  vote: onTask(unanswered, firstVote),

  revise: onTask(answered, (world, task, { how, noted, variant }) => {
    const answer = [how, how + 1, how + 2, how + 3]
      .map((number) => answerTo(task.question, number))
      .find((answer) => answer !== task.vote.answer);
    return send(world, "revise", task, { answer, note: noted ? world.newNote() : task.vote.note }, variant);
  }),

  remark: onTask(answered, (world, task, { variant }) =>
    send(world, "add a remark", task, { ...task.vote, note: world.newNote() }, variant),
  ),

  insist: onTask(answered, (world, task, { variant }) => send(world, "insist", task, task.vote, variant, true)),

  undo: onTask(answered, (world, task, { variant }) => send(world, "undo", task, undefined, variant)),

  /** Any earlier request that had a `seq`, or else the last one without. The model hears of neither. */
  resend: onTask(
    (world) => world.tasks.filter(({ requests }) => requests.length > 0),
    async (world, task, { how, variant }) => {
      const numbered = task.requests.filter(({ seq }) => seq !== undefined);
      const again = (variant && oneOf(numbered, how)) || { vote: task.vote };
      if (!(await request(world, task, again))) return;
      world.did(again.seq === undefined ? "resend without seq" : "resend with seq", task.by, task.question);
    },
  ),

  skip: onTask(
    (world) => world.tasks.filter(isInHand),
    async (world, task) => {
      await world.people[task.by].post(`/tasks/${task.id}/skip`);
      task.lease = "gone";
      world.did("skip", task.by, task.question);
    },
  ),

  expire: onTask(
    (world) => world.tasks.filter(isInHand),
    async (world, task) => {
      await world.server.endLease(task.id);
      task.lease = "expired";
      world.did("let a lease end", task.by, task.question);
    },
  ),
};
