import type { Actor } from "../../accounts/actor.ts";
import { API_ROOT } from "../../contract/api-root.ts";
import { TiebreakError } from "../../contract/error.ts";
import { shownFirst } from "../../contract/new-rows.ts";
import type { Order } from "../../contract/rows.ts";
import { isStudyQuestion } from "../../contract/study.ts";
import { markRevealed, type Task } from "../../db/tables/tasks.ts";
import { findComposite } from "../../folder/batch/composites.ts";
import { imageTags, type Tagged } from "../../folder/tags/image-tags.ts";
import type { Pair, Row, Ruling } from "../../ranking/pair.ts";
import { gamesWithout } from "../../ranking/without-rulings.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { renderComposite, type Picture } from "../served-image.ts";
import { pairsIn } from "../tasks/decisions.ts";
import { overriddenOf, type Overridden } from "../tasks/overridden.ts";
import { imagesOf, ownTask } from "../tasks/task.ts";

/** The judge's looks at a pair in one order. Images are named by their positions in the task. */
interface JudgeOrder {
  order: Order;
  shown: [number, number];
  composite: string | null;
  looks: (Pick<Row, "confidence" | "judge" | "reason"> & { winner: number | null; criteria: string[] })[];
}

interface Revealed {
  images: (Tagged & { file: string; rankBefore: number | null; rankAfter: number | null })[];
  ruled: boolean;
  /** It was drawn for a study, where it counts, and so could rule nothing. */
  drawn?: true;
  overridden?: Overridden;
  moved: number;
  newLeader: boolean;
  orders: JudgeOrder[];
}

async function answeredTask(context: Context, actor: Actor, id: string): Promise<[Task, ServedBatch]> {
  const task = await ownTask(context, actor, id);
  if (task.vote === null) throw new TiebreakError("forbidden", "blind", "a task is blind until you have voted on it");
  if (!task.revealed) await markRevealed(context.db.sql, task.id);
  return [task, await context.batches.open(task.batchId)];
}

/** Both orders of each pair among a task's images. */
function ordersIn(batch: ServedBatch, task: Task): { pair: Pair; order: Order }[] {
  const pairs = pairsIn(batch, { images: imagesOf(task) });
  return pairs.flatMap((pair) => (["1", "2"] as const).map((order) => ({ pair, order })));
}

function judgeOrders(batch: ServedBatch, task: Task): Promise<JudgeOrder[]> {
  const images = imagesOf(task);
  return Promise.all(
    ordersIn(batch, task).map(async ({ pair, order }, index) => {
      const positions = { a: images.indexOf(pair.a.sha256), b: images.indexOf(pair.b.sha256) };
      return {
        order,
        shown: shownFirst(pair, order) === "a" ? [positions.a, positions.b] : [positions.b, positions.a],
        composite: (await findComposite(batch, pair, order)) && `${API_ROOT}/tasks/${task.id}/composites/${index}`,
        looks: pair.looks
          .filter((look) => look.order === order)
          .map(({ winner, confidence, criteria, judge, reason }) => ({
            winner: winner && positions[winner],
            confidence,
            criteria: criteria ?? [],
            judge,
            reason,
          })),
      };
    }),
  );
}

/** What a task kept from its reviewer. It holds nobody else's vote. */
export async function reveal(context: Context, actor: Actor, taskId: string): Promise<Revealed> {
  const [task, batch] = await answeredTask(context, actor, taskId);
  const snapshot = await batch.snapshot();
  const { ranked } = snapshot;
  const isOwn = ({ review }: Ruling): boolean => review.tasks?.includes(task.id) ?? false;
  const ruled = ordersIn(batch, task).some(({ pair }) => pair.ruling && isOwn(pair.ruling));
  const hashes = ranked.images.map((image) => image.sha256);
  const after = ranked.standings;
  const before = ruled ? await context.offload("standings", gamesWithout(ranked, isOwn), hashes) : after;
  const tagged = await imageTags(
    snapshot,
    imagesOf(task).flatMap((sha256) => snapshot.candidates.get(sha256) ?? []),
  );
  return {
    images: imagesOf(task).map((sha256) => {
      const index = hashes.indexOf(sha256);
      const image = snapshot.candidates.get(sha256);
      // A study also draws images that are in no pair yet.
      if (!image || (index < 0 && !isStudyQuestion(task.question)))
        throw new TiebreakError("conflict", "retired", "an image of this task is no longer ranked");
      const rankIn = ({ place }: typeof after): number | null => (index < 0 ? null : place[index]! + 1);
      return { file: image.file, ...tagged.get(sha256)!, rankBefore: rankIn(before), rankAfter: rankIn(after) };
    }),
    ruled,
    ...(isStudyQuestion(task.question) && { drawn: true }),
    overridden: overriddenOf(batch, task),
    moved: after.place.filter((place, image) => place !== before.place[image]).length,
    newLeader: before.order[0] !== after.order[0],
    orders: await judgeOrders(batch, task),
  };
}

export async function revealComposite(context: Context, actor: Actor, taskId: string, index: number): Promise<Picture> {
  const [task, batch] = await answeredTask(context, actor, taskId);
  const wanted = ordersIn(batch, task)[index];
  return renderComposite(context, batch, wanted?.pair, wanted?.order);
}
