import type { QueryClient } from "@tanstack/react-query";
import { answersQuery, type Answer } from "@/lib/api/client/answers";
import { outbox } from "@/lib/api/client/outbox";
import type { Act, QueueFilter, Remarks, Task, Vote } from "@/lib/api/client/tasks";
import { remarksOf, standingAnswers } from "./answers";
import { Dealer, type Hand } from "./dealer";
import { loadSitting, saveSitting, type Sitting, type Step } from "./sitting";

export interface SessionState extends Hand {
  answers: readonly Answer[];
  /** The earlier answer that is on screen, in place of the queue's first task. */
  revisited: Answer | null;
  canUndo: boolean;
  drafts: Sitting["drafts"];
  /** The last thing done was to skip a task with a note typed for it. */
  skippedNote: boolean;
}

/** One sitting in the review room. Every act takes effect here at once, and reaches the server through the outbox. */
export class Session {
  readonly #dealer: Dealer;
  readonly #listeners = new Set<() => void>();
  #earlier: readonly Answer[] = [];
  #acts: Act[] = [];
  #steps: Step[] = [];
  #drafts: Sitting["drafts"] = {};
  #sittingKey = "";
  #revisitedId: string | null = null;
  #state: SessionState;

  constructor(
    private readonly client: QueryClient,
    private readonly batchId: string | null,
    private readonly filter: QueueFilter = {},
  ) {
    this.#dealer = new Dealer(client, batchId, filter, () => this.#publish());
    this.#state = this.#derive();
  }

  readonly getState = (): SessionState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Returns the function that ends it. */
  start(userId: string): () => void {
    outbox.resume(userId);
    this.#acts = this.#dealer.unsent();
    const { study } = this.filter;
    this.#sittingKey = `tiebreak.sitting.${userId}.${study === undefined ? this.batchId : `study.${study}`}`;
    ({ steps: this.#steps, drafts: this.#drafts } = loadSitting(this.#sittingKey));
    const stopListening = outbox.onSettled((act, taken) => {
      if (!taken) this.#forget(act);
      // It may have been refused for an answer from another tab.
      if (!taken) void this.#loadEarlier();
      this.#dealer.refill();
    });
    this.#dealer.refill();
    void this.#loadEarlier();
    return () => {
      this.#saveRemarks();
      stopListening();
      this.#dealer.stop();
    };
  }

  /** With `insist`, an overridden answer counts as given anew. */
  vote(task: Task, vote: Vote, insist?: boolean): void {
    const replaced = this.#state.answers.find((answer) => answer.task.id === task.id)?.vote;
    this.#steps.push({ act: this.#sendVote(task, vote, insist), replaced });
    this.#setDraft(task, undefined);
    this.#revisitedId = null;
    this.#dealer.discard(task);
  }

  /** They go with the task's next vote. */
  remark(task: Task, remarks: Remarks): void {
    this.#setDraft(task, remarks);
    this.#publish();
  }

  skip(task: Task): void {
    const act: Act = { kind: "skip", task, seq: this.#nextSeq(task) };
    const isNeedless = task === this.#state.needless;
    // Told to the server, a needless task would be counted as skipped and offered again.
    this.#steps.push({ act: isNeedless ? act : this.#send(act) });
    this.#save();
    this.#dealer.discard(task);
    if (isNeedless) this.#dealer.refill();
  }

  /** Takes back the answer on screen, or else the last thing done, and shows its task again. */
  undo(): void {
    const { revisited, answers } = this.#state;
    const step = revisited ? undefined : this.#steps.pop();
    const task = step?.act.task ?? (revisited ?? answers.at(-1))?.task;
    if (!task) return;
    if (step?.replaced) {
      this.#sendVote({ ...task, seq: step.act.seq }, step.replaced);
      this.#save();
      return this.revisit(task.id);
    }
    const undone = answers.find((answer) => answer.task.id === task.id)?.vote;
    this.#send({ kind: step?.act.kind === "skip" ? "unskip" : "undo", task, seq: this.#nextSeq(task) });
    this.#steps = this.#steps.filter(({ act }) => act.task.id !== task.id);
    this.#setDraft(task, this.#drafts[task.id] ?? (undone && remarksOf(undone)));
    this.#revisitedId = null;
    this.#dealer.putBack(task);
  }

  /** Shows an earlier answer, or with null the queue again. */
  revisit(taskId: string | null): void {
    this.#saveRemarks();
    this.#revisitedId = taskId;
    this.#publish();
  }

  /** Goes to the answer before or after the one on screen. After the newest comes the queue. */
  browse(direction: -1 | 1): void {
    const { answers, revisited } = this.#state;
    const index = revisited ? answers.indexOf(revisited) : answers.length;
    this.revisit(answers[Math.max(0, index + direction)]?.task.id ?? null);
  }

  /** Takes in the answers as the server has them now, with what overrides them and what other tabs did. */
  learn(answers: readonly Answer[]): void {
    this.#earlier = answers;
    this.#publish();
  }

  dealAgain(options?: { skipped: boolean }): void {
    // Skips that are taken back come as new tasks, so undoing one would ask its question twice.
    if (options?.skipped) this.#steps = this.#steps.filter(({ act }) => act.kind !== "skip");
    this.#save();
    this.#dealer.refill(options);
  }

  /** Remarks that were changed on the earlier answer on screen are saved with that answer, on leaving it. */
  #saveRemarks(): void {
    const { revisited } = this.#state;
    const draft = revisited && this.#drafts[revisited.task.id];
    if (draft && JSON.stringify(remarksOf(draft)) !== JSON.stringify(remarksOf(revisited.vote))) {
      this.vote(revisited.task, { ...revisited.vote, ...remarksOf(draft) });
    }
  }

  #setDraft({ id }: Task, remarks: Remarks | undefined): void {
    this.#drafts = { ...this.#drafts, [id]: remarks };
    this.#save();
  }

  #save(): void {
    saveSitting(this.#sittingKey, { steps: this.#steps, drafts: this.#drafts });
  }

  #sendVote(task: Task, vote: Vote, insist?: boolean): Act {
    const sent = this.#acts.findLast((act) => act.task.id === task.id && (act.kind === "vote" || act.kind === "undo"));
    const basedOn = Math.max(task.seq, sent?.seq ?? 0);
    return this.#send({ kind: "vote", task, vote, insist, basedOn, seq: this.#nextSeq(task) });
  }

  #send(act: Act): Act {
    this.#acts.push(act);
    outbox.add(act);
    return act;
  }

  /** The clock keeps it rising across tabs and reloads, and the rest if the clock is set back. */
  #nextSeq(task: Task): number {
    return Math.max(Date.now(), task.seq + 1, (this.#acts.at(-1)?.seq ?? 0) + 1);
  }

  #forget(refused: Act): void {
    this.#acts = this.#acts.filter((act) => act !== refused);
    this.#steps = this.#steps.filter(({ act }) => act.seq !== refused.seq);
    this.#save();
    // The vote stands, so its task must not look open.
    if (refused.kind === "undo") this.#dealer.discard(refused.task);
    else this.#publish();
  }

  async #loadEarlier(): Promise<void> {
    // Reviewing goes on without them. What keeps them from loading also stops the deal, which reports it.
    const loaded = await this.client
      .fetchQuery({ ...answersQuery(this.batchId, this.filter.study), staleTime: 0 })
      .catch(() => null);
    if (loaded) this.learn(loaded.answers);
  }

  #derive(): SessionState {
    const answers = standingAnswers(this.#earlier, this.#acts);
    const revisited = answers.find(({ task }) => task.id === this.#revisitedId) ?? null;
    const canUndo = answers.length + this.#steps.length > 0;
    const last = this.#steps.at(-1)?.act;
    const skippedNote = last?.kind === "skip" && Boolean(this.#drafts[last.task.id]?.note?.trim());
    return { ...this.#dealer.hand, answers, revisited, canUndo, drafts: this.#drafts, skippedNote };
  }

  #publish(): void {
    this.#state = this.#derive();
    this.#listeners.forEach((listener) => listener());
  }
}
