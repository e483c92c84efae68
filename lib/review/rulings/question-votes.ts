import type { CycleEntry } from "../../contract/journal/journal-entries.ts";
import { questionOfKey, type Question } from "../../contract/question.ts";
import { tasksOfQuestions, type Task } from "../../db/tables/tasks.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Pair } from "../../ranking/pair.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { pairsIn } from "../tasks/decisions.ts";
import { RULE, tally } from "../tasks/rule.ts";
import { byQuestion } from "../tasks/task.ts";
import { replaces } from "./precedence.ts";

/** A question with its tasks, and the votes that decide it. */
export interface QuestionVotes {
  question: Question;
  tasks: Task[];
  /** The one whose words are written comes first. None while it is undecided, or a lead has accepted its cycle. */
  deciding: Task[];
  /** No further vote is wanted, and those given do not decide it. */
  isDeadlocked: boolean;
}

export function pickTimes(tasks: readonly Task[]): Map<string, number> {
  return new Map(tasks.map(({ reviewerId, pickedAt }) => [reviewerId, Number(pickedAt)]));
}

/** A lead's direct acceptance of a cycle, unless their own later answer has replaced it. */
export function leadsAcceptance({ journal }: Batch, key: string, deciding: readonly Task[]): CycleEntry | null {
  const entry = journal.leadsCycles.get(key);
  if (entry?.type !== "cycle-accepted") return null;
  const time = Date.parse(entry.answered ?? entry.at);
  const ruling = { time, isDirect: true, pickedBy: new Map([[entry.account ?? "", time]]) };
  return replaces({ pickedBy: pickTimes(deciding) }, ruling) ? null : entry;
}

/** A question that ever decided anything on a pair has left a ruling there, or an `answer` in review.jsonl. */
function questionsCovering({ journal }: Batch, pairs: readonly Pair[]): string[] {
  const images = new Set(pairs.flatMap(({ a, b }) => [a.sha256, b.sha256]));
  return [
    ...pairs.flatMap((pair) => pair.peoplesRows.flatMap(({ review }) => (review.tasks && review.question) ?? [])),
    ...[...journal.answers.values()].flatMap((answer) =>
      answer.deciding && answer.images.filter((image) => images.has(image)).length > 1 ? answer.question : [],
    ),
  ];
}

/** With every cycle that a lead has ordered through their pairs, since an acceptance waits beneath that order. */
export function withOrderedCycles(batch: Batch, keys: readonly string[]): string[] {
  const rulings = keys.flatMap((key) => pairsIn(batch, questionOfKey(key))).flatMap((pair) => pair.rulings);
  const ruled = rulings.flatMap(({ review }) => (review.lead ? (review.question ?? []) : []));
  return [...new Set([...keys, ...ruled.filter((key) => questionOfKey(key).kind === "cycle")])];
}

/** The votes on some questions, and on every other that covers one of their pairs; by key. */
export async function loadVotes(
  { db, settings }: Context,
  batch: ServedBatch,
  keys: readonly string[],
): Promise<Map<string, QuestionVotes>> {
  const pairs = keys.flatMap((key) => pairsIn(batch, questionOfKey(key)));
  const all = [...new Set([...keys, ...questionsCovering(batch, pairs)])];
  const grouped = byQuestion(await tasksOfQuestions(db.sql, batch.id, all));
  const rule = await settings.readAfresh(RULE, batch);
  return new Map(
    all.map((key) => {
      const tasks = grouped.get(key) ?? [];
      const { deciding, wanted } = tally(tasks, rule);
      return [
        key,
        {
          question: questionOfKey(key),
          tasks,
          isDeadlocked: deciding.length + wanted === 0,
          deciding: leadsAcceptance(batch, key, deciding) ? [] : deciding,
        },
      ];
    }),
  );
}
