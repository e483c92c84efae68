import { STUDY_QUESTION } from "../../contract/study.ts";
import type { Task as TaskRow } from "../generated/sqlite/client.ts";
import type { Sql } from "../sql.ts";

/**
 * Without a vote: `open` is leased to its reviewer, `skipped` was put aside, and `dropped` was taken away.
 * With one: `answered` counts, `excluded` is by someone whose votes do not count, and `withdrawn` was cleared by a
 * lead, so that its question is asked again.
 */
export type TaskState = "open" | "skipped" | "dropped" | "answered" | "excluded" | "withdrawn";

export interface Task extends TaskRow {
  state: TaskState;
}

/** Every change of state but a deal (`insertTask`) and a vote or undo (`saveVote`). Each frees the slot. */
const TRANSITIONS = {
  skip: { from: ["open"], to: "skipped" },
  unskip: { from: ["skipped"], to: "dropped" },
  drop: { from: ["open"], to: "dropped" },
  exclude: { from: ["answered"], to: "excluded" },
  include: { from: ["excluded"], to: "answered" },
  withdraw: { from: ["answered", "excluded"], to: "withdrawn" },
} as const satisfies Record<string, { from: readonly TaskState[]; to: TaskState }>;

type Transition = keyof typeof TRANSITIONS;

/** Keeps a query's parameters within what either database takes. */
const KEYS_PER_QUERY = 1000;
const OF_A_STUDY = `${STUDY_QUESTION}%`;

export async function findTask(sql: Sql, id: string): Promise<Task | undefined> {
  return (await sql.rows<Task>`SELECT * FROM "Task" WHERE "id" = ${id}`)[0];
}

/** In any state. */
export async function tasksOfQuestions(sql: Sql, batchId: string, keys: readonly string[]): Promise<Task[]> {
  const tasks: Task[][] = [];
  for (let from = 0; from < keys.length; from += KEYS_PER_QUERY) {
    const some = keys.slice(from, from + KEYS_PER_QUERY);
    tasks.push(await sql.rows`SELECT * FROM "Task" WHERE "batchId" = ${batchId} AND "question" IN ${some}`);
  }
  return tasks.flat();
}

export function answeredTasks(sql: Sql, batchId: string): Promise<Task[]> {
  return sql.rows`SELECT * FROM "Task" WHERE "batchId" = ${batchId} AND "state" = 'answered'`;
}

/** The tasks of every study that have a vote which counts, or may yet get one. */
export function studyTasks(sql: Sql): Promise<Task[]> {
  return sql.rows`SELECT * FROM "Task" WHERE "question" LIKE ${OF_A_STUDY} AND "state" IN ('open', 'skipped', 'answered')`;
}

/** Those that a reviewer has open or has skipped in one batch, apart from a study's. */
export function unansweredTasks(sql: Sql, reviewerId: string, batchId: string): Promise<Task[]> {
  return sql.rows`
    SELECT * FROM "Task" WHERE "reviewerId" = ${reviewerId} AND "batchId" = ${batchId} AND "state" IN ('open', 'skipped')
      AND "question" NOT LIKE ${OF_A_STUDY}`;
}

/** How many questions of a batch a reviewer has answered, whether or not the folder goes by their answers. */
export async function countAnswered(sql: Sql, reviewerId: string, batchId: string): Promise<number> {
  const [row] = await sql.rows<{ count: number }>`
    SELECT COUNT(DISTINCT "question") AS "count" FROM "Task"
    WHERE "reviewerId" = ${reviewerId} AND "batchId" = ${batchId} AND "state" IN ('answered', 'withdrawn')
      AND "question" NOT LIKE ${OF_A_STUDY}`;
  return row!.count;
}

/** False if another task has its slot. */
export async function insertTask(sql: Sql, task: Task): Promise<boolean> {
  return (await sql.insert("Task", [task])) === 1;
}

/** False if the task is no longer open. */
export async function extendLease(sql: Sql, id: string, until: Date): Promise<boolean> {
  const extended = await sql.rows`
    UPDATE "Task" SET "leasedUntil" = ${until} WHERE "id" = ${id} AND "state" = 'open' RETURNING 1`;
  return extended.length === 1;
}

/** Drops the open tasks of a question whose lease is over. A vote that still comes is kept. */
export async function dropExpiredTasks(sql: Sql, batchId: string, question: string): Promise<void> {
  await sql.rows`
    UPDATE "Task" SET "state" = 'dropped', "slot" = NULL
    WHERE "batchId" = ${batchId} AND "question" = ${question} AND "state" = 'open' AND "leasedUntil" <= ${new Date()}`;
}

/** A task in a state from which the transition does not start stays as it is. */
export async function moveTasks(sql: Sql, transition: Transition, tasks: readonly Task[]): Promise<void> {
  if (tasks.length === 0) return;
  const { from, to } = TRANSITIONS[transition];
  await sql.rows`
    UPDATE "Task" SET "state" = ${to}, "slot" = NULL WHERE "id" IN ${tasks.map(({ id }) => id)} AND "state" IN ${from}`;
}

/** The same for all of one person's tasks. Gives those that moved. */
export function moveTasksOf(sql: Sql, transition: Transition, reviewerId: string): Promise<Task[]> {
  const { from, to } = TRANSITIONS[transition];
  return sql.rows`
    UPDATE "Task" SET "state" = ${to}, "slot" = NULL WHERE "reviewerId" = ${reviewerId} AND "state" IN ${from} RETURNING *`;
}

/** Stores a task as a vote or an undo leaves it. False if it is no longer as it was `before`. */
export async function saveVote(sql: Sql, before: Task, after: Task): Promise<boolean> {
  const { seq, state, vote, votedAt, pickedAt, blind, undoneAt, leasedUntil } = after;
  const saved = await sql.rows`
    UPDATE "Task" SET "seq" = ${seq}, "state" = ${state}, "vote" = ${vote}, "votedAt" = ${votedAt},
      "pickedAt" = ${pickedAt}, "blind" = ${blind}, "undoneAt" = ${undoneAt}, "leasedUntil" = ${leasedUntil}
    WHERE "id" = ${before.id} AND "seq" = ${before.seq} AND "state" = ${before.state}
      AND COALESCE("vote", '') = ${before.vote ?? ""}
    RETURNING 1`;
  return saved.length === 1;
}

export async function markRevealed(sql: Sql, id: string): Promise<void> {
  await sql.rows`UPDATE "Task" SET "revealed" = ${true} WHERE "id" = ${id}`;
}
