import type { Actor } from "../accounts/actor.ts";
import { gathered } from "../db/gathered.ts";
import type { Sql } from "../db/sql.ts";
import { markDirty } from "../db/tables/dirty-questions.ts";
import { saveVote, type Task } from "../db/tables/tasks.ts";
import { appendVotes } from "../db/tables/votes.ts";
import type { Change, Changes } from "./changes.ts";
import type { ReviewEvent } from "./review-event.ts";

/** A vote or an undo: its task as it was read, and as it is to be. */
export interface Ballot {
  actor: Actor;
  before: Task;
  after: Task;
  /** Null if nothing changes but `seq`. */
  event: ReviewEvent | null;
}

async function storeAll(sql: Sql, changes: Change[], ballots: Ballot[]): Promise<boolean[]> {
  const stored = new Set<Ballot>();
  // Rows are locked in one order, so that two servers cannot wait for each other.
  for (const ballot of ballots.toSorted((x, y) => x.before.id.localeCompare(y.before.id))) {
    if (await saveVote(sql, ballot.before, ballot.after)) stored.add(ballot);
  }
  const news = ballots.filter((ballot) => stored.has(ballot) && ballot.event);
  const tasks = news.map(({ after }) => after);
  await appendVotes(sql, tasks);
  await markDirty(sql, tasks);
  for (const { actor, after, event } of news) changes.push({ actor, batchId: after.batchId, events: [event!] });
  return ballots.map((ballot) => stored.has(ballot));
}

/** Stores a vote and marks its question dirty. It gives false if another request changed the task first. */
export function voteStore(exit: Changes): (ballot: Ballot) => Promise<boolean> {
  return gathered((ballots: Ballot[]) => exit.commit((sql, changes) => storeAll(sql, changes, ballots)));
}
