import path from "node:path";
import type { Actor } from "../../accounts/actor.ts";
import { isUnder } from "../../contract/batch-name.ts";
import { TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { count } from "../../contract/wording/count.ts";
import { readPushList, type PushedFile, type PushList } from "../../exchange/transfer/push-list.ts";
import { PushedRecords } from "../../exchange/transfer/pushed-records.ts";
import { assertFreePlace, receivingDirectory, refusedUpload, Staging } from "../../folder/creating/staging.ts";
import { markArchived } from "../../folder/disk/archive-mark.ts";
import { WORK_FOLDER } from "../../folder/disk/work-files.ts";
import { Inbox } from "../../folder/transfer/inbox.ts";
import { filesToPlace, placeFiles } from "../../folder/transfer/place-files.ts";
import { stageBatch } from "../../exchange/transfer/stage-batch.ts";
import type { Context } from "../context.ts";
import type { BatchListing } from "../listing-entry.ts";
import type { ServedBatch } from "../served-batch.ts";
import { openRoundIfDue } from "../signoff/reopen.ts";
import { newSinceSignoff } from "../../folder/batch/newcomers.ts";

interface Push {
  name: string;
  files: PushedFile[];
}

export interface Added {
  files: number;
  pairs: number;
  looks: number;
}

/** Either the hashes of the files to send before asking again, or the batch that the push has made or updated. */
export interface PushAnswer {
  missing: string[];
  pushed: { batch: BatchListing; added: Added; warnings: string[] } | null;
}

type Step = { missing: string[] } | { id: string; added: Added };

/** The inbox of a batch that the caller may push to. */
export function inboxFor(directories: readonly string[], { pipeline }: Actor, name: string): Inbox {
  if (pipeline && !isUnder(pipeline, name)) {
    const message = `this token pushes under ${pipeline} only; name the batch ${pipeline}/${path.posix.basename(name)}`;
    throw new TiebreakError("forbidden", "pipeline-token", message);
  }
  return new Inbox(receivingDirectory(directories), name);
}

function missingOf(inbox: Inbox, wanted: readonly PushedFile[]): string[] {
  const sizes = new Map(wanted.map(({ sha256, size }) => [sha256, size]));
  if ([...sizes.values()].reduce((sum, size) => sum + size, 0) > LIMITS.bytesPerUpload) {
    throw refusedUpload(`the push would send over ${LIMITS.bytesPerUpload} bytes`, "too-large");
  }
  return [...sizes.keys()].filter((sha256) => !inbox.has(sha256));
}

async function readRecords(inbox: Inbox, { records, others }: PushList): Promise<PushedRecords> {
  const texts = new Map<string, string>();
  for (const [name, { sha256 }] of records) {
    const bytes = await inbox.read(sha256);
    if (bytes.length > LIMITS.bytesPerPushedRecord)
      throw refusedUpload(`${name} is over ${LIMITS.bytesPerPushedRecord} bytes`, "too-large");
    texts.set(name, new TextDecoder().decode(bytes));
  }
  return new PushedRecords(texts, others);
}

function assertTakesPush({ journal: { signoff }, name }: ServedBatch): void {
  if (!signoff || signoff.result === "sent back") return;
  const message = `${name} was ${signoff.result}, and this push would change it. A lead must reopen it first: on its sign-off page, or with \`tiebreak reopen URL\`.`;
  throw new TiebreakError("conflict", "signed-off", message);
}

async function update(context: Context, actor: Actor, batch: ServedBatch, inbox: Inbox, list: PushList): Promise<Step> {
  const lacking = new Set((await filesToPlace(batch, list.others)).map(({ sha256 }) => sha256));
  if (lacking.size > 0) assertTakesPush(batch);
  const missing = missingOf(inbox, [
    ...list.records.values(),
    ...list.others.filter(({ sha256 }) => lacking.has(sha256)),
  ]);
  if (missing.length > 0) return { missing };
  const records = await readRecords(inbox, list);
  const added = await batch.commit(actor, async (_writer, events): Promise<Added> => {
    const [placings, additions] = [await filesToPlace(batch, list.others), await records.additionsTo(batch)];
    const { pairs, looks, otherLooks, changesVerdict } = additions;
    const amounts = { files: placings.length, pairs: pairs.length, looks: looks.length + otherLooks.length };
    if (!changesVerdict && Object.values(amounts).every((amount) => amount === 0)) return amounts;
    assertTakesPush(batch);
    await placeFiles(batch, placings, (sha256) => inbox.read(sha256));
    // New work must not vanish among what was put away.
    await markArchived(batch.workDir, false);
    await records.addTo(batch, additions);
    events.push({ type: "batch.pushed", isNew: false, added: amounts });
    return amounts;
  });
  await openRoundIfDue(context, batch);
  return { id: batch.id, added };
}

async function create(
  context: Context,
  actor: Actor,
  directory: string,
  name: string,
  inbox: Inbox,
  list: PushList,
): Promise<Step> {
  assertFreePlace(directory, name);
  const missing = missingOf(inbox, [...list.records.values(), ...list.others]);
  if (missing.length > 0) return { missing };
  const records = await readRecords(inbox, list);
  const keepsPeoplesWork = actor.role === "lead" && !actor.pipeline;
  const { folder, added } = await Staging.during(directory, async (staging) => ({
    added: await stageBatch(staging, inbox, list, keepsPeoplesWork ? null : records),
    folder: await staging.publishAs(name),
  }));
  const id = await context.batches.find(path.join(folder, WORK_FOLDER));
  await context.batches.open(id);
  await context.changes.publish({ actor, batchId: id, events: [{ type: "batch.pushed", isNew: true, added }] });
  return { id, added };
}

async function looseWarning(context: Context, id: string): Promise<string[]> {
  const { length } = await newSinceSignoff(await context.batches.open(id));
  if (length === 0) return [];
  return [
    `${count(length, "new image is", "new images are")} in no item or pair, and will join only when the batch is reopened; \`verdict init\` makes an image a candidate`,
  ];
}

/** Makes or updates the batch of this name once every file that it needs has come. It may be repeated. */
export async function push(
  context: Context,
  directories: readonly string[],
  actor: Actor,
  { name, files }: Push,
): Promise<PushAnswer> {
  const [inbox, list] = [inboxFor(directories, actor, name), readPushList(files)];
  const directory = receivingDirectory(directories);
  await Staging.sweep(directory);
  const named = (await context.batches.list()).filter((listing) => listing.name.normalize() === name);
  const existing = named.find(({ work }) => work === WORK_FOLDER) ?? named[0];
  const step = existing
    ? await update(context, actor, await context.batches.open(existing.id), inbox, list)
    : await create(context, actor, directory, name, inbox, list);
  if ("missing" in step) return { ...step, pushed: null };
  await inbox.clear();
  const batch = await context.batches.describe(step.id);
  return { missing: [], pushed: { batch, added: step.added, warnings: await looseWarning(context, step.id) } };
}
