import path from "node:path";
import type { Actor } from "../accounts/actor.ts";
import type { Goal } from "../contract/goal.ts";
import { beginWithoutJudge, type Begun } from "../folder/creating/without-judge.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { WORK_FOLDER } from "../folder/disk/work-files.ts";
import { findPlainFolders } from "../folder/search/plain-folders.ts";
import { setGoal } from "../review/goal/set-goal.ts";
import { placeOf, type Place } from "./catalog/places.ts";
import type { Runtime } from "./runtime.ts";

/** The folders of images that are no batch yet, each with the id and name that its batch would have. */
export async function plainFolders({ options, batches }: Runtime): Promise<(Place & { images: number })[]> {
  const found = [];
  for (const directory of options.directories) {
    for (const { folder, images } of await findPlainFolders(directory)) {
      found.push({ ...placeOf(directory, path.join(folder, WORK_FOLDER), (id) => batches.isTaken(id)), images });
    }
  }
  return found;
}

/** `id` is a plain folder's or a batch's, so no path comes from the caller. */
export async function workFolderWithId(runtime: Runtime, id: string): Promise<string> {
  const isBatch = (await runtime.batches.nameOf(id)) !== null;
  const plain = isBatch ? undefined : (await plainFolders(runtime)).find((folder) => folder.id === id);
  return (plain ?? (await runtime.batches.open(id))).workDir;
}

/** For a plain folder, or a batch which no judge has looked at. */
export async function beginPeopleOnly(
  runtime: Runtime,
  actor: Actor,
  id: string,
  { brief, goal }: { brief?: string; goal?: Goal },
): Promise<Begun & { id: string }> {
  const workDir = await workFolderWithId(runtime, id);
  const begun = await beginWithoutJudge(workDir, { brief, hashes: new FileHashes(runtime.options.directories) });
  const batch = await runtime.batches.open(await runtime.batches.find(workDir));
  if (goal) await setGoal(runtime, actor, batch, goal);
  return { id: batch.id, ...begun };
}
