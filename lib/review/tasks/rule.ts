import { setupSchema, type Setup } from "../../contract/setup.ts";
import type { Task } from "../../db/tables/tasks.ts";
import type { Setting } from "../settings.ts";
import { imagesOf, voteOf } from "./task.ts";

export type Rule = Setup["rule"];

export const RULE: Setting<Rule> = { name: "rule", schema: setupSchema.shape.rule, initial: "one" };

/** After this many votes with no two alike, the lead rules. */
const MOST_VOTES = 3;

/** Where a question stands, by its tasks alone. */
interface Tally {
  /** One answered task for each reviewer whose votes count, the earliest first. */
  votes: Task[];
  /** The votes that decide it, the one to be written first; none while it is undecided. */
  deciding: Task[];
  /** How many more votes to ask for now. With none wanted and none deciding, it waits for a lead. */
  wanted: number;
  /** Whether it decided the goal when it was first dealt; undefined while nobody has it. */
  decisive: boolean | undefined;
}

/** What an answered task says, whichever sides it showed: hashes, best first; `tie`; or `accept`. */
export function answerOf(task: Pick<Task, "images" | "vote">): string {
  const { pick, order } = voteOf(task) ?? {};
  const images = imagesOf(task);
  if (order) return order.map((position) => images[position]).join("|");
  if (pick === "left" || pick === "right") return (pick === "left" ? images : images.reverse()).join("|");
  return pick ? "tie" : "accept";
}

/** Someone may be dealt a question twice, after a skip or a lease. They have one answer to it: their last pick. */
export function lastPicks(tasks: readonly Task[]): Task[] {
  const latest = new Map<string, Task>();
  for (const task of tasks) {
    const key = `${task.reviewerId} ${task.batchId} ${task.question}`;
    if (Number(task.pickedAt) >= Number(latest.get(key)?.pickedAt ?? 0)) latest.set(key, task);
  }
  return [...latest.values()];
}

export function countedVotes(tasks: readonly Task[]): Task[] {
  const answered = tasks.filter((task) => task.state === "answered");
  answered.sort((x, y) => Number(x.votedAt) - Number(y.votedAt) || x.id.localeCompare(y.id));
  return lastPicks(answered);
}

export function votesDiffer(votes: readonly Task[]): boolean {
  return new Set(votes.map(answerOf)).size > 1;
}

function firstTwoAlike(votes: Task[]): Task[] {
  const answers = votes.slice(0, MOST_VOTES).map(answerOf);
  const second = answers.findIndex((answer, index) => answers.indexOf(answer) < index);
  if (second < 0) return [];
  const alike = [votes[answers.indexOf(answers[second]!)]!, votes[second]!];
  // "Both are bad" is a tie, and is written only if both said so.
  return voteOf(alike[0]!)?.pick === "neither" && voteOf(alike[1]!)?.pick === "tie" ? alike.reverse() : alike;
}

/** A vote that comes when the question is decided is kept, and counts only if an earlier one is taken away. */
export function tally(tasks: readonly Task[], rule: Rule): Tally {
  const votes = countedVotes(tasks);
  const decisive = (votes[0] ?? tasks.find((task) => task.state === "open"))?.decisive;
  if (rule === "one" || (rule === "agreement-on-goal" && !decisive)) {
    return { votes, decisive, deciding: votes.slice(0, 1), wanted: votes.length === 0 ? 1 : 0 };
  }
  const deciding = firstTwoAlike(votes);
  const isOver = deciding.length > 0 || votes.length >= MOST_VOTES;
  return { votes, decisive, deciding, wanted: isOver ? 0 : Math.max(1, 2 - votes.length) };
}
