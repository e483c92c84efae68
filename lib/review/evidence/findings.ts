import { randomUUID } from "node:crypto";
import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { Finding } from "../../contract/evidence.ts";
import type { EvidenceOf } from "../../contract/journal/evidence-entries.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { imagesOf, ownTask } from "../tasks/task.ts";
import { decide, invalid, judgeImage } from "./decide.ts";

export interface Saved {
  ok: true;
  key: string;
}

/** Where a finding is written from: anywhere by a lead, or within one task by its reviewer. */
interface Desk {
  batch: ServedBatch;
  task?: string;
}

export function findingOf({ severity, evidence, repair, verify, ...rest }: Finding): Finding {
  return { severity, class: rest.class, evidence, repair, verify };
}

/** Seen from a task, the findings of other tasks do not exist. */
function standing({ batch, task }: Desk, key: string): EvidenceOf<"finding"> {
  const finding = batch.journal.evidence.findings.get(key);
  if (finding && (task === undefined || finding.author.task === task)) return finding;
  throw new TiebreakError("not-found", "unknown-finding", `unknown finding ${key}`);
}

/** Adds a finding, or with `key` rewrites one. */
export async function saveFinding(
  context: Context,
  actor: Actor,
  desk: Desk,
  { image, ...finding }: Finding & { image: string },
  key?: string,
): Promise<Saved> {
  const saved = key ?? randomUUID();
  await judgeImage(context, actor, desk.batch, image, () => {
    const author = key ? standing(desk, key).author : { id: actor.id, name: actor.name, task: desk.task };
    return { type: "finding", key: saved, image, author, ...findingOf(finding) };
  });
  return { ok: true, key: saved };
}

export function withdrawFinding(context: Context, actor: Actor, desk: Desk, key: string): Promise<{ ok: true }> {
  return decide(context, actor, desk.batch, () => ({ type: "finding-withdrawn", key: standing(desk, key).key }));
}

export async function taskDesk(context: Context, actor: Actor, taskId: string): Promise<Desk & { images: string[] }> {
  const task = await ownTask(context, actor, taskId);
  return { batch: await context.batches.open(task.batchId), task: task.id, images: imagesOf(task) };
}

/** A reviewer names the image by its position, and so stays blind. */
export async function saveTaskFinding(
  context: Context,
  actor: Actor,
  taskId: string,
  { position, ...finding }: Finding & { position: number },
  key?: string,
): Promise<Saved> {
  if (actor.excluded) throw new TiebreakError("forbidden", "excluded", "a lead has excluded your votes and findings");
  const desk = await taskDesk(context, actor, taskId);
  const image = desk.images[position];
  if (!image) throw invalid(`position: this task has ${desk.images.length} images, counted from 0`);
  return saveFinding(context, actor, desk, { ...finding, image }, key);
}

/** Those that the reviewer wrote in this task. */
export async function taskFindings(
  context: Context,
  actor: Actor,
  taskId: string,
): Promise<{ findings: (Finding & { key: string; position: number })[] }> {
  const { batch, images } = await taskDesk(context, actor, taskId);
  const findings = [...batch.journal.evidence.findings.values()]
    .filter(({ author, image }) => author.task === taskId && images.includes(image))
    .map((finding) => ({ key: finding.key, position: images.indexOf(finding.image), ...findingOf(finding) }));
  return { findings };
}
