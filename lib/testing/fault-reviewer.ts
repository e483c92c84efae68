import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Journal } from "../contract/journal/journal.ts";
import { Ledger } from "../ranking/ledger.ts";
import { liveRulings } from "../ranking/rulings.ts";

const OPPOSITE = { left: "right", right: "left" };

const questionOf = (task) =>
  task.images
    .map((image) => image.width)
    .sort()
    .join();

/** A scripted reviewer who remembers what was acknowledged, and sends again what was not. */
export class FaultReviewer {
  readonly counts = { votes: 0, undos: 0, signoffs: 0, restatements: 0, "dealt anew": 0 };
  /** The rows that each acknowledged vote must have, by its unique note. */
  readonly #rows = new Map();
  /** Each task with its last acknowledged vote, or null after an undo. */
  readonly #standing = new Map();
  /** The newest task of each question. An undone task whose question was dealt anew is not answered again. */
  readonly #newest = new Map();
  #unsent = null;
  #seq = 0;

  constructor(
    private readonly api,
    private readonly batch,
    /** Gives a whole number below its argument. */
    private readonly below,
  ) {}

  async step() {
    this.#unsent ??= await this.#choose();
    if (!this.#unsent) return;
    const { task, vote, seq } = this.#unsent;
    try {
      // Without `insist`, a vote on a task whose lease has gone would rightly overturn nothing, and leave no row.
      await (vote ? this.api.vote(task, { ...vote, seq, insist: true }) : this.api.undo(task, seq));
    } catch (error) {
      // A full disk refuses pictures too. The page then fetches them again, and so does this.
      if (error.code === "not-shown") return this.api.see(task);
      if (error.code !== "signed-off") throw error;
      return this.api.post(`/batches/${this.batch}/reopen`);
    }
    if (vote) this.#rows.set(vote.note, vote.order ? 3 : 1);
    this.#standing.set(task.id, { task, vote });
    this.counts[vote ? "votes" : "undos"]++;
    this.#unsent = null;
  }

  get hasUnsent() {
    return this.#unsent !== null;
  }

  /** Every acknowledged vote is in both records exactly once, and every acknowledged undo has taken its vote back. */
  check(folder) {
    const matches = folder.rows("matches.jsonl");
    const entries = existsSync(folder.file("review.jsonl")) ? folder.rows("review.jsonl") : [];
    const journalled = entries.flatMap(({ row }) => row ?? []);
    for (const rows of [matches, journalled]) {
      const rulings = rows.filter(({ review }) => review?.action === "rule" && !review.retracts);
      for (const [note, count] of this.#rows) {
        assert.equal(rulings.filter(({ review }) => review.note === note).length, count, `the rows of ${note}`);
      }
    }
    const journal = new Journal();
    for (const entry of entries) journal.add(entry);
    const live = [...Ledger.of(folder.rows("pairs.jsonl"), matches).reviewed].flatMap((pair) =>
      liveRulings(pair, journal),
    );
    for (const [id, { vote }] of this.#standing) {
      if (id === this.#unsent?.task.id) continue;
      assert.equal(live.findLast(({ review }) => review.tasks.includes(id))?.review.note, vote?.note, `task ${id}`);
    }
  }

  async #choose() {
    const roll = this.below(40);
    if (roll < 3) return this.#signOff();
    const seen = [...this.#standing.values()].filter(({ task }) => this.#newest.get(questionOf(task)) === task.id);
    const earlier = seen.length > 0 ? seen[this.below(seen.length)] : undefined;
    const seq = ++this.#seq;
    if (earlier && roll < 11) return { task: earlier.task, vote: null, seq };
    const task = (roll >= 18 && (await this.api.take(this.batch))) || earlier?.task;
    if (!task) return null;
    if ((this.#newest.get(questionOf(task)) ?? task.id) !== task.id) this.counts["dealt anew"]++;
    this.#newest.set(questionOf(task), task.id);
    // A revision always changes the winner, so that it must leave a row.
    const last = this.#standing.get(task.id)?.vote;
    const answer =
      task.kind === "pair"
        ? { pick: OPPOSITE[last?.pick] ?? (this.below(2) ? "left" : "right") }
        : { order: last?.order.toReversed() ?? [0, 1, 2] };
    return { task, vote: { ...answer, note: `vote-${seq}` }, seq };
  }

  async #signOff() {
    const [leader] = (await this.api.ranking(this.batch)).ranking;
    await this.api.raw("GET", leader.image);
    try {
      const { restated } = await this.api.signOff(this.batch, { acceptOpen: true, chosen: [leader.file] });
      this.counts.signoffs++;
      if (restated > 0) this.counts.restatements++;
    } catch (error) {
      if (error.status !== 409) throw error;
    }
    return null;
  }
}
