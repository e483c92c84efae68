import { isDeepStrictEqual } from "node:util";
import type { Vote } from "../../contract/vote.ts";
import type { Task } from "../../db/tables/tasks.ts";
import { isLeased } from "./lease.ts";
import { voteOf } from "./task.ts";

interface Circumstances {
  /** A time later than that of everything said so far on the task's pairs. */
  latest: Date;
  /** When a lead last withdrew the answers to its question, or 0. */
  withdrawnAt: number;
  isExcluded: boolean;
  /** The reviewer wants the answer to count as a new one, changed or not. */
  insist: boolean;
}

function choiceIn({ pick, order, accept }: Vote): unknown {
  return [pick, order, accept];
}

export function afterUndo(task: Task, leasedUntil: Date): Task {
  if (task.vote === null) return task;
  return { ...task, state: "open", vote: null, votedAt: null, pickedAt: null, undoneAt: new Date(), leasedUntil };
}

/** The very same task comes back if the vote says nothing new. */
export function afterVote(task: Task, vote: Vote, { latest, withdrawnAt, isExcluded, insist }: Circumstances): Task {
  const [earlier, text] = [voteOf(task), JSON.stringify(vote)];
  // Remarks leave an answer in its place among the others, and a withdrawn one withdrawn.
  if (earlier && !insist && isDeepStrictEqual(choiceIn(earlier), choiceIn(vote))) {
    return text === task.vote ? task : { ...task, vote: text };
  }
  const isLate = !earlier && !insist && !isLeased(task);
  // A vote after its lease counts as given when it was asked for, and so overturns nothing decided since.
  const pickedAt = isLate ? (task.undoneAt ?? task.dealtAt) : latest;
  // If it counted, it would take the place of the answers that came after the withdrawal, and then decide nothing.
  const isWithdrawn = isLate && Number(pickedAt) <= withdrawnAt;
  return {
    ...task,
    state: isWithdrawn ? "withdrawn" : isExcluded ? "excluded" : "answered",
    vote: text,
    votedAt: earlier && task.state !== "withdrawn" ? task.votedAt : new Date(),
    pickedAt,
    blind: !task.revealed,
    undoneAt: null,
  };
}
