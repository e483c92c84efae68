import { describe, expect, test } from "vitest";
import { startApi } from "@/lib/testing/api";
import { writeBatch } from "@/lib/testing/batch";
import { browserPage } from "@/lib/testing/browser-page";
import { scratch } from "@/lib/testing/scratch";

const PAIRS = [0, 2, 4].map((image) => [image, image + 1, "split"]);
const [LEFT, RIGHT] = [{ pick: "left" }, { pick: "right" }];

/** A reviewer in the room of a batch with three open pairs. */
async function sitDown() {
  const root = scratch();
  const folder = writeBatch(root, PAIRS);
  const api = await startApi(root);
  const page = browserPage(api);
  const room = {
    api,
    page,
    rulings: () => folder.rows("matches.jsonl").filter(({ review }) => review),
    answers: async () => (await api.get(`/batches/${api.id}/answers`)).answers,
    state: () => room.session.getState(),
    async open(user = "ann") {
      page.reload();
      const { createQueryClient } = await import("@/lib/api/client/query-client");
      const { Session } = await import("./session");
      room.outbox = (await import("@/lib/api/client/outbox")).outbox;
      room.session = new Session(createQueryClient(), api.id);
      room.session.start(user);
    },
    async look() {
      await expect.poll(() => room.state().queue.length).toBeGreaterThan(0);
      const [task] = room.state().queue;
      await api.see(task);
      return task;
    },
    async answer(vote) {
      const task = await room.look();
      room.session.vote(task, vote);
      await room.sent();
      return task;
    },
    sent: () => expect.poll(() => room.outbox.getState().pending).toEqual([]),
    async reload(answers) {
      await room.sent();
      await room.open();
      await expect.poll(() => room.state().answers.length).toBe(answers);
    },
  };
  await room.open();
  return room;
}

describe("the session", () => {
  test("an undo after a reload brings the note back", async () => {
    const room = await sitDown();
    const task = await room.answer({ ...LEFT, note: "six toes" });
    await room.reload(1);
    room.session.undo();
    expect(room.state().queue[0].id).toBe(task.id);
    expect(room.state().drafts[task.id]).toEqual({ note: "six toes" });
  });

  test("a note that is being typed outlasts a reload", async () => {
    const room = await sitDown();
    const task = await room.look();
    room.session.remark(task, { note: "half a" });
    await room.reload(0);
    expect((await room.look()).id).toBe(task.id);
    expect(room.state().drafts[task.id]).toEqual({ note: "half a" });
  });

  test("a note on an earlier answer is saved on moving on", async () => {
    const room = await sitDown();
    await room.answer(LEFT);
    room.session.browse(-1);
    room.session.remark(room.state().revisited.task, { note: "on second thoughts" });
    room.session.browse(1);
    await room.sent();
    expect((await room.answers()).map(({ vote }) => vote)).toEqual([{ ...LEFT, note: "on second thoughts" }]);
  });

  test("an undo after a reload takes back the last revision, and not the last answer", async () => {
    const room = await sitDown();
    const first = await room.answer(LEFT);
    await room.answer(LEFT);
    room.session.vote(first, RIGHT);
    await room.reload(2);
    room.session.undo();
    await room.sent();
    expect(room.outbox.getState().refused).toEqual([]);
    expect((await room.answers()).map(({ vote }) => vote)).toEqual([LEFT, LEFT]);
  });

  test("a skip that was undone stays undone after a reload", async () => {
    const room = await sitDown();
    const task = await room.look();
    room.session.skip(task);
    await room.sent();
    room.session.undo();
    await room.reload(0);
    expect((await room.look()).id).toBe(task.id);
    expect(room.state().deal.progress.skipped).toBe(0);
  });
});

describe("the dealer", () => {
  test("the task in hand takes the screen at once, and one that is not sent yet never comes back", async () => {
    const room = await sitDown();
    await room.look();
    const [first, second] = room.state().queue;
    room.session.vote(first, LEFT);
    expect(room.state().queue).toEqual([second]);
    const seen = new Set();
    room.session.subscribe(() => room.state().queue.forEach(({ id }) => seen.add(id)));
    room.session.dealAgain();
    await expect.poll(() => room.state().queue.length).toBe(2);
    expect(seen.has(first.id)).toBe(false);
  });

  test("a task that was closed elsewhere stays on screen, marked as needless", async () => {
    const room = await sitDown();
    const task = await room.look();
    await room.api.post(`/tasks/${task.id}/vote`, RIGHT);
    room.session.dealAgain();
    await expect.poll(() => room.state().needless?.id).toBe(task.id);
    expect(room.state().queue[0].id).toBe(task.id);
  });
});

describe("the outbox", () => {
  async function voteWith(network) {
    const room = await sitDown();
    const task = await room.look();
    room.page.network = network;
    room.session.vote(task, LEFT);
    await expect.poll(() => room.outbox.getState().trouble).toBe("The server cannot be reached.");
    return room;
  }

  test.each(["down", "deaf"])("a vote cast while the network is %s arrives once, after a reload", async (network) => {
    const room = await voteWith(network);
    room.page.reload();
    room.page.network = "up";
    await room.open();
    await room.sent();
    expect(room.rulings()).toHaveLength(1);
    expect(Object.keys(localStorage)).toEqual([]);
  });

  test("one person's unsent vote is not sent as another's", async () => {
    const room = await voteWith("down");
    room.page.reload();
    room.page.network = "up";
    await room.open("bob");
    await room.look();
    expect([room.outbox.getState().pending, room.rulings()]).toEqual([[], []]);
    expect(Object.keys(localStorage)).toHaveLength(1);
  });

  test("a refused vote is reported, and is no answer", async () => {
    const room = await sitDown();
    await room.look();
    room.session.vote(room.state().queue[1], LEFT);
    await room.sent();
    expect(room.outbox.getState().refused).toMatchObject([{ reason: expect.stringContaining("must be fetched") }]);
    expect(room.state().answers).toEqual([]);
  });
});
