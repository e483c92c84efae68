import type { Actor } from "../../accounts/actor.ts";
import { folderPath } from "../../contract/batch-name.ts";
import { isTiebreakError, TiebreakError } from "../../contract/error.ts";
import { studyQuestionKey } from "../../contract/study.ts";
import { markDirty } from "../../db/tables/dirty-questions.ts";
import { insertTask, moveTasks, studyTasks, tasksOfQuestions, type Task } from "../../db/tables/tasks.ts";
import { drawPairs, type DrawnPair } from "../../leaderboard/draw.ts";
import { select } from "../../leaderboard/selection.ts";
import type { Context } from "../context.ts";
import { newTask } from "../dealing/claim.ts";
import { assertNotExcluded, type DealOptions, type Dealt } from "../dealing/deal.ts";
import { dealFromQueue, noProgress, type QueueFilter } from "../dealing/queue.ts";
import { viewTask } from "../dealing/task-view.ts";
import { deriveAgain } from "../rulings/derive-again.ts";
import type { ServedBatch } from "../served-batch.ts";
import { sizeOf } from "../served-image.ts";
import { LEASE, renewLease } from "../tasks/lease.ts";
import { imagesOf } from "../tasks/task.ts";
import { AskedPairs, imagesOfPair } from "./asked-pairs.ts";
import type { ListedBatch } from "./served-study.ts";
import { entryOf, studiesFor, type StudyEntry, type StudyWithGoal } from "./study-goal.ts";

type StudyDeal = Dealt & { study?: StudyEntry };

type Held = { task: Task; batch: ServedBatch };

const levelsIn = (name: string): number => (name === "" ? 0 : name.split("/").length);

/** The batch, if it can show these images and take an answer. */
async function openToShow(context: Context, id: string, images: readonly string[]): Promise<ServedBatch | null> {
  try {
    const batch = await context.batches.open(id);
    batch.assertWritable();
    return (await Promise.all(images.map((image) => sizeOf(batch, image)))).every(Boolean) ? batch : null;
  } catch (error) {
    if (isTiebreakError(error) && error.kind !== "unavailable") return null;
    throw error;
  }
}

async function keepHand(context: Context, tasks: readonly Task[]): Promise<Held[]> {
  const hand: Held[] = [];
  for (const task of tasks) {
    const batch = await openToShow(context, task.batchId, imagesOf(task));
    if (!batch) await moveTasks(context.db.sql, "drop", [task]);
    else if (await renewLease(context, task, await context.settings.read(LEASE, batch))) hand.push({ task, batch });
  }
  return hand;
}

/** Draws until the hand has its size or no pair is left. Gives how many pairs could not be shown. */
async function fillHand(
  context: Context,
  actor: Actor,
  { folder, batches, goal }: StudyWithGoal,
  { asked, hand, size }: { asked: AskedPairs; hand: Held[]; size: number },
): Promise<number> {
  const selection = select(
    batches.filter(({ readOnly }) => !readOnly),
    goal,
  );
  const unshowable = new Set<string>();
  const nameOf = ({ batch, a, b }: DrawnPair<ListedBatch>): string => `${batch.id} ${a} ${b}`;
  const timesAsked = (pair: DrawnPair<ListedBatch>): number =>
    unshowable.has(nameOf(pair)) ? Infinity : asked.timesAsked(pair);
  while (hand.length < size) {
    const [pair] = drawPairs(selection, 1, timesAsked);
    if (!pair) break;
    const images = imagesOfPair(pair);
    const batch = await openToShow(context, pair.batch.id, images);
    if (!batch) {
      unshowable.add(nameOf(pair));
      continue;
    }
    const key = studyQuestionKey(images, { tag: goal.by, depth: levelsIn(pair.batch.name) - levelsIn(folder) });
    const terms = { actor, batch, lease: await context.settings.read(LEASE, batch), after: hand.at(-1)?.task };
    const task = newTask(terms, { key, images }, await tasksOfQuestions(context.db.sql, batch.id, [key]), false);
    if (!(await insertTask(context.db.sql, task))) continue;
    asked.noteDealt(task);
    hand.push({ task, batch });
  }
  return unshowable.size;
}

async function askedIn(context: Context, actor: Actor, { batches, goal }: StudyWithGoal): Promise<AskedPairs> {
  return new AskedPairs(actor, batches, goal.by, await studyTasks(context.db.sql));
}

async function dealFrom(
  context: Context,
  actor: Actor,
  study: StudyWithGoal,
  options: DealOptions,
): Promise<StudyDeal> {
  const { sql } = context.db;
  if (options.skipped) await moveTasks(sql, "unskip", (await askedIn(context, actor, study)).skipped);
  const asked = await askedIn(context, actor, study);
  const writable = new Set(study.batches.flatMap(({ id, readOnly }) => (readOnly ? [] : id)));
  const mended = asked.unwritten.filter(({ batchId }) => writable.has(batchId));
  await markDirty(sql, mended);
  await deriveAgain(
    context,
    mended.map(({ batchId }) => batchId),
  );

  const entry = entryOf(study, study.goal);
  const left = entry.stage === "asking" ? entry.budget - entry.answers - asked.unwritten.length : 0;
  // Whoever takes an answer back gets to give another, even if the study has stopped.
  const undone = asked.open.filter((task) => task.undoneAt).length;
  const size = Math.min(options.ahead ? 2 : 1, Math.max(undone, left - asked.held));
  if (left <= 0) await moveTasks(sql, "drop", asked.open.slice(undone));
  const hand = await keepHand(context, asked.open.slice(0, size));
  const mayDraw = hand.length < size && left > asked.held;
  const unshowable = mayDraw ? await fillHand(context, actor, study, { asked, hand, size }) : 0;
  const [task = null, next = null] = await Promise.all(hand.map((held) => viewTask(held.batch, held.task)));
  const isStuck = !task && entry.stage === "asking";
  return {
    task,
    ...(options.ahead && { next }),
    settled: entry.stage !== "asking",
    progress: {
      ...noProgress(),
      answered: asked.answered,
      skipped: entry.stage === "asking" ? asked.skipped.length : 0,
      ...(isStuck && { held: mayDraw ? 0 : asked.held, unshowable }),
    },
    standing: null,
    study: entry,
  };
}

/** One deal at a time, or two reviewers would draw the same pair, and together pass the budget. */
function inTurn(
  context: Context,
  actor: Actor,
  job: (studies: StudyWithGoal[]) => Promise<StudyDeal>,
): Promise<StudyDeal> {
  assertNotExcluded(actor);
  return context.studyDeals(async () => job(await studiesFor(context, actor)));
}

function dealFromStudy(context: Context, actor: Actor, typed: string, options: DealOptions): Promise<StudyDeal> {
  return inTurn(context, actor, (studies) => {
    const study = studies.find(({ folder }) => folder === folderPath(typed));
    if (!study) {
      const message = `${folderPath(typed) || "this server"} has no goal "which source is best"; a lead sets it on the leaderboard`;
      throw new TiebreakError("not-found", "no-study-goal", message);
    }
    if (!study.isGiven) {
      const message =
        "a study draws from all of its batches, and only some are given to you; a lead can give you its folder";
      throw new TiebreakError("forbidden", "part-of-study", message);
    }
    return dealFrom(context, actor, study, options);
  });
}

/** The reviewer's current task: from the study that is named, or else from their batches and after those their studies. */
export async function dealAnywhere(
  context: Context,
  actor: Actor,
  { study, ...options }: DealOptions & QueueFilter & { study?: string },
): Promise<StudyDeal> {
  if (study !== undefined) return dealFromStudy(context, actor, study, options);
  const queued = await dealFromQueue(context, actor, options);
  if (queued.task || actor.excluded || options.path || options.from || options.to) return queued;
  return inTurn(context, actor, async (studies) => {
    for (const given of studies.filter(({ isGiven }) => isGiven)) {
      const dealt = await dealFrom(context, actor, given, options);
      if (dealt.task) return { ...dealt, batches: queued.batches };
      queued.progress.skipped += dealt.progress.skipped;
    }
    return queued;
  });
}
