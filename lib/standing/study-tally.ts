import path from "node:path";
import pMap, { pMapSkip } from "p-map";
import { errorMessage, TiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import { count } from "../contract/wording/count.ts";
import { Batch } from "../folder/batch/batch.ts";
import { studyWorkFolders } from "../folder/creating/study.ts";
import { relativeFile } from "../folder/disk/file-names.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import { imageTags, type Tagged } from "../folder/tags/image-tags.ts";
import { tallyOf } from "../leaderboard/tally-batch.ts";
import type { StudyBatch, StudyTally } from "../leaderboard/tally.ts";

const BATCHES_AT_ONCE = 4;

export const TOO_LARGE =
  `it has more than ${count(LIMITS.imagesPerPrompt, "image")} or ${count(LIMITS.pairsPerPrompt, "pair")}, ` +
  "which is the most for one prompt of a study";

/** A batch that counts in no leaderboard, with the cause. */
export interface LeftOut {
  name: string;
  error: string;
}

/** What a batch gives a leaderboard, or null if it is too large. */
export async function studyTallyOf(
  batch: Batch,
  tagsOf: (snapshot: Snapshot) => Promise<Map<string, Tagged>> = imageTags,
): Promise<StudyTally | null> {
  if (batch.ledger.pairs.size > LIMITS.pairsPerPrompt) return null;
  const snapshot = await batch.snapshot();
  if (snapshot.images.length + snapshot.missing.length > LIMITS.imagesPerPrompt) return null;
  const images = await tagsOf(snapshot);
  return tallyOf({ ledger: batch.ledger, journal: batch.journal, verdict: batch.verdict, images });
}

export interface ReadStudy {
  batches: StudyBatch[];
  leftOut: LeftOut[];
}

/** Archived batches are no part of a study, and one that cannot be read is named. */
export async function tallyStudy(members: readonly { name: string; open(): Promise<Batch> }[]): Promise<ReadStudy> {
  const read = async ({ name, open }: (typeof members)[number]): Promise<StudyBatch | LeftOut | typeof pMapSkip> => {
    try {
      const batch = await open();
      if (batch.records.isArchived) return pMapSkip;
      const tally = await studyTallyOf(batch);
      return tally ? { name, ...tally } : { name, error: TOO_LARGE };
    } catch (error) {
      return { name, error: errorMessage(error) };
    }
  };
  const found = await pMap(members, read, { concurrency: BATCHES_AT_ONCE });
  return { batches: found.filter((entry) => "images" in entry), leftOut: found.filter((entry) => "error" in entry) };
}

/** The batches under a folder, from their files alone. It writes nothing. */
export async function readStudy(directory: string): Promise<ReadStudy> {
  const workDirs = await studyWorkFolders(directory);
  if (workDirs.length === 0) throw new TiebreakError("not-found", "no-batch", `there is no batch under ${directory}`);
  return tallyStudy(
    workDirs.map((workDir) => ({
      name: relativeFile(path.resolve(directory), path.dirname(workDir)),
      open: () => Batch.open(workDir),
    })),
  );
}
