import type { Actor } from "../../accounts/actor.ts";
import { auditRow } from "../../accounts/audit.ts";
import type { Vote } from "../../contract/vote.ts";
import type { TaskRecord } from "../../db/database.ts";
import { gathered } from "../../db/gathered.ts";
import type { Sql } from "../../db/sql.ts";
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

/** Says of each whether its task was still as it had been read. */
async function storeAll(sql: Sql, casts: Prepared[]): Promise<boolean[]> {
  const stored = new Set<Prepared>();
  // Rows are locked in one order, so that two instances cannot wait for each other.
  for (const cast of casts.toSorted((x, y) => x.task.id.localeCompare(y.task.id))) {
    const { task, seq } = cast;
    const { state, vote, votedAt, undoneAt, leasedUntil } = { ...task, ...cast.change };
    const changed = await sql.rows`
      UPDATE "Task" SET "seq" = ${seq}, "state" = ${state}, "vote" = ${vote},
        "votedAt" = ${votedAt}, "undoneAt" = ${undoneAt}, "leasedUntil" = ${leasedUntil}
      WHERE "id" = ${task.id} AND "seq" = ${task.seq} AND "state" = ${task.state}
        AND COALESCE("vote", '') = ${task.vote ?? ""}
      RETURNING 1`;
    if (changed.length > 0) stored.add(cast);
  }
  const news = casts.filter((cast) => stored.has(cast) && cast.change);
  const at = new Date();
  await sql.insert(
    "Vote",
    news.map(({ task, change }) => ({ taskId: task.id, vote: change!.vote, at })),
  );
  await sql.insert(
    "DirtyQuestion",
    news.map(({ task: { batchId, question } }) => ({ batchId, question })),
  );
  await sql.insert(
    "AuditEntry",
    news.map(({ actor, task, vote }) =>
      auditRow(actor, {
        action: vote ? "Vote" : "Undo a vote",
        batchId: task.batchId,
        detail: { task: task.id, ...vote },
      }),
    ),
  );
  return casts.map((cast) => stored.has(cast));
}

/** Votes that come together share one transaction, and so one wait for the disk. */
const committerOf = memoBy(({ db }: Context) =>
  gathered((casts: Prepared[]) => db.sql.transaction((sql) => storeAll(sql, casts))),
);

/** Appends the vote and marks its question dirty. False if another request changed the task first. */
export async function storeVote(context: Context, batch: ServedBatch, cast: Cast): Promise<boolean> {
  return committerOf(context)({ ...cast, change: await changeFor(context, batch, cast) });
}
