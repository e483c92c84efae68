import type { Actor } from "../../accounts/actor.ts";
import { drawOfKey } from "../../contract/study.ts";
import type { Task } from "../../db/tables/tasks.ts";
import type { DrawnPair } from "../../leaderboard/draw.ts";
import { isLeased } from "../tasks/lease.ts";
import { imagesOf } from "../tasks/task.ts";
import type { ListedBatch } from "./served-study.ts";

const keyOf = (batchId: string, images: readonly string[]): string => `${batchId} ${images.toSorted().join("|")}`;

export function imagesOfPair({ batch, a, b }: DrawnPair): string[] {
  return [batch.images[a]!.sha256, batch.images[b]!.sha256];
}

/** Who has had each pair of a study, by the folders and by the tasks, since either may know what the other does not. */
export class AskedPairs {
  /** The caller's tasks that have no vote, the next first. */
  readonly open: Task[] = [];
  readonly skipped: Task[] = [];
  /** Votes that the folders lack: they are on their way, or a folder was replaced. */
  readonly unwritten: Task[] = [];
  /** How many tasks other reviewers hold. */
  held = 0;
  /** How many answers the caller has given. */
  answered = 0;
  readonly #people = new Map<string, Set<string>>();

  constructor(
    private readonly actor: Actor,
    batches: readonly ListedBatch[],
    tag: string,
    tasks: readonly Task[],
  ) {
    for (const batch of batches) {
      for (const { a, b, account = "" } of batch.answers.filter((answer) => answer.tag === tag))
        this.#note(keyOf(batch.id, imagesOfPair({ batch, a, b })), account);
    }
    const byId = new Map(batches.map((batch) => [batch.id, batch]));
    const isOfStudy = (task: Task): boolean =>
      imagesOf(task).every((image) => byId.get(task.batchId)?.images.some(({ sha256 }) => sha256 === image)) &&
      drawOfKey(task.question).tag === tag;
    for (const task of tasks.filter(isOfStudy)) this.#add(task);
    this.open.sort((x, y) => Number(y.undoneAt) - Number(x.undoneAt) || Number(x.dealtAt) - Number(y.dealtAt));
  }

  /** Nobody is asked a pair twice, since they would only say the same again. */
  timesAsked(pair: DrawnPair<ListedBatch>): number {
    const people = this.#people.get(keyOf(pair.batch.id, imagesOfPair(pair)));
    return people?.has(this.actor.id) ? Infinity : (people?.size ?? 0);
  }

  noteDealt(task: Task): void {
    this.#note(keyOf(task.batchId, imagesOf(task)), task.reviewerId);
  }

  #add(task: Task): void {
    const [key, isOwn] = [keyOf(task.batchId, imagesOf(task)), task.reviewerId === this.actor.id];
    if (task.state === "answered") {
      if (!this.#people.get(key)?.has(task.reviewerId)) this.unwritten.push(task);
      if (isOwn) this.answered++;
    } else if (isOwn) this[task.state === "open" ? "open" : "skipped"].push(task);
    else if (isLeased(task)) this.held++;
    else return;
    this.#note(key, task.reviewerId);
  }

  #note(key: string, account: string): void {
    this.#people.set(key, (this.#people.get(key) ?? new Set<string>()).add(account));
  }
}
