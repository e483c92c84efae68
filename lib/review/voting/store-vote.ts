import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import type { Actor } from "../../accounts/actor.ts";
import { auditRow } from "../../accounts/audit.ts";
import type { Vote } from "../../contract/vote.ts";
import type { TaskRecord, Transaction } from "../../db/database.ts";
import type { Context, ServedBatch } from "../context.ts";
import { newLease } from "../dealing/lease.ts";
import type { TaskState } from "../dealing/task.ts";
import { memoBy } from "../memo.ts";

type Change = Partial<TaskRecord> & { state: TaskState; vote: string | null };

/** A vote, or with null an undo, on a task as it was read. */
export interface Cast {
  actor: Actor;
  task: TaskRecord;
  vote: Vote | null;
  seq: number;
}

type Prepared = Cast & { change: Change | null };

/** Excluding someone changes the state of their tasks, so only beside an open task is the actor's flag surely fresh. */
async function isExcluded({ db }: Context, actor: Actor, task: TaskRecord): Promise<boolean> {
  if (task.state === "open") return actor.excluded ?? false;
  return (await db.user.count({ where: { id: actor.id, excluded: true } })) > 0;
}

/** The columns that a vote or an undo changes, or null if the task says that already. */
async function changeFor(context: Context, batch: ServedBatch, { actor, task, vote }: Cast): Promise<Change | null> {
  const now = new Date();
  if (!vote) {
    if (task.vote === null) return null;
    return { state: "open", vote: null, votedAt: null, undoneAt: now, leasedUntil: await newLease(context, batch) };
  }
  const state = (await isExcluded(context, actor, task)) ? "excluded" : "answered";
  const text = JSON.stringify(vote);
  if (task.state === state) return text === task.vote ? null : { state, vote: text };
  return { state, vote: text, votedAt: now, undoneAt: null };
}

/** Gives those whose task was still as it had been read. */
async function storeAll(tx: Transaction, casts: Prepared[]): Promise<Set<Prepared>> {
  const stored = new Set<Prepared>();
  // Rows are locked in one order, so that two instances cannot wait for each other.
  for (const cast of casts.toSorted((x, y) => x.task.id.localeCompare(y.task.id))) {
    const { id, seq, vote, state } = cast.task;
    const { count } = await tx.task.updateMany({
      where: { id, seq, vote, state },
      data: { seq: cast.seq, ...cast.change },
    });
    if (count === 1) stored.add(cast);
  }
  const news = casts.filter((cast) => stored.has(cast) && cast.change);
  if (news.length === 0) return stored;
  const at = new Date();
  await tx.vote.createMany({ data: news.map(({ task, change }) => ({ taskId: task.id, vote: change!.vote, at })) });
  await tx.dirtyQuestion.createMany({ data: news.map(({ task: { batchId, question } }) => ({ batchId, question })) });
  await tx.auditEntry.createMany({
    data: news.map(({ actor, task, vote }) =>
      auditRow(actor, {
        action: vote ? "Vote" : "Undo a vote",
        batchId: task.batchId,
        detail: { task: task.id, ...vote },
      }),
    ),
  });
  return stored;
}

/** Votes that come together share one transaction, and so one wait for the disk. */
const committerOf = memoBy(({ db }: Context) => {
  const inTurn = pLimit(1);
  let next: { casts: Prepared[]; stored: Promise<Set<Prepared>> } | null = null;
  async function commit(casts: Prepared[]): Promise<Set<Prepared>> {
    // Requests that are waiting to be read join in.
    await setImmediate();
    next = null;
    return db.$transaction((tx) => storeAll(tx, casts));
  }
  return async (cast: Prepared): Promise<boolean> => {
    if (!next) {
      const casts: Prepared[] = [];
      next = { casts, stored: inTurn(() => commit(casts)) };
    }
    next.casts.push(cast);
    return (await next.stored).has(cast);
  };
});

/** Appends the vote and marks its question dirty. False if another request changed the task first. */
export async function storeVote(context: Context, batch: ServedBatch, cast: Cast): Promise<boolean> {
  return committerOf(context)({ ...cast, change: await changeFor(context, batch, cast) });
}
