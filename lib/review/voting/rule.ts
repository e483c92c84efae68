import { setupSchema, type Setup } from "../../contract/setup.ts";
import type { TaskRecord } from "../../db/database.ts";
import { imagesOf, voteOf } from "../dealing/task.ts";
import type { Setting } from "../settings.ts";

export type Rule = Setup["rule"];

export const RULE: Setting<Rule> = { name: "rule", schema: setupSchema.shape.rule, initial: "one" };

/** After this many votes with no two alike, the lead rules. */
const MOST_VOTES = 3;

/** Where a question stands, by its tasks alone. */
export interface Tally {
  /** One answered task for each reviewer whose votes count, the earliest first. */
  votes: TaskRecord[];
  /** The votes that decide it, the one to be written first; none while it is undecided. */
  deciding: TaskRecord[];
  /** How many more votes to ask for now. With none wanted and none deciding, it waits for a lead. */
  wanted: number;
  /** Whether it decided the goal when it was first dealt; undefined while nobody has it. */
  decisive: boolean | undefined;
}

/** What an answered task says, whichever sides it showed: hashes, best first; `tie`; or `accept`. */
export function answerOf(task: Pick<TaskRecord, "images" | "vote">): string {
  const { pick, order } = voteOf(task) ?? {};
  const images = imagesOf(task);
  if (order) return order.map((position) => images[position]).join("|");
  if (pick === "left" || pick === "right") return (pick === "left" ? images : images.reverse()).join("|");
  return pick ? "tie" : "accept";
}

export function countedVotes(tasks: readonly TaskRecord[]): TaskRecord[] {
  const answered = tasks.filter((task) => task.state === "answered");
  answered.sort((x, y) => Number(x.votedAt) - Number(y.votedAt) || x.id.localeCompare(y.id));
  // Someone whose lease ran out may have been dealt the question twice.
  return [...new Map(answered.map((task) => [task.reviewerId, task])).values()];
}

export function votesDiffer(votes: readonly TaskRecord[]): boolean {
  return new Set(votes.map(answerOf)).size > 1;
}

function firstTwoAlike(votes: TaskRecord[]): TaskRecord[] {
  const answers = votes.slice(0, MOST_VOTES).map(answerOf);
  const second = answers.findIndex((answer, index) => answers.indexOf(answer) < index);
  if (second < 0) return [];
  const alike = [votes[answers.indexOf(answers[second]!)]!, votes[second]!];
  // "Both are bad" is a tie, and is written only if both said so.
  return voteOf(alike[0]!)?.pick === "neither" && voteOf(alike[1]!)?.pick === "tie" ? alike.reverse() : alike;
}

/** A vote that comes when the question is decided is kept, and counts only if an earlier one is taken away. */
export function tally(tasks: readonly TaskRecord[], rule: Rule): Tally {
  const votes = countedVotes(tasks);
  const decisive = (votes[0] ?? tasks.find((task) => task.state === "open"))?.decisive;
  if (rule === "one" || (rule === "agreement-on-goal" && !decisive)) {
    return { votes, decisive, deciding: votes.slice(0, 1), wanted: votes.length === 0 ? 1 : 0 };
  }
  const deciding = firstTwoAlike(votes);
  const isOver = deciding.length > 0 || votes.length >= MOST_VOTES;
  return { votes, decisive, deciding, wanted: isOver ? 0 : Math.max(1, 2 - votes.length) };
}
