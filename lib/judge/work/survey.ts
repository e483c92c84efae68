import { existsSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { DEFAULT_GOAL, type Goal } from "../../contract/goal.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { textIn } from "../../contract/verdict.ts";
import { Batch } from "../../folder/batch/batch.ts";
import { newcomersOf, newSinceSignoff } from "../../folder/batch/newcomers.ts";
import { isNextRoundDue } from "../../folder/creating/next-round.ts";
import { checkImages, withoutIdenticalImages } from "../../folder/creating/usable-images.ts";
import { FileHashes } from "../../folder/disk/file-hashes.ts";
import { imagesIn } from "../../folder/search/image-files.ts";
import { withoutReferences } from "../../folder/search/references.ts";
import { startOf } from "../../folder/snapshot/round.ts";
import { recordedGoal } from "../../standing/batch-plan.ts";
import { judgingOf } from "./judging-key.ts";

export interface Assignment {
  brief?: string;
  /** The brief is only for a batch that has none, as when many are judged at once. */
  keepsOwnBrief?: boolean;
  goal?: Goal;
  looksPerImage?: number;
  hashes?: FileHashes;
}

/** A folder as the judge finds it. */
export interface Survey {
  workDir: string;
  /** Null for a plain folder. */
  batch: Batch | null;
  hashes: FileHashes;
  brief: string;
  goal: Goal;
  looksPerImage?: number;
  isPairwise: boolean;
  /** The images that count, with those that are about to join. */
  images: ImageRef[];
  joining: ImageRef[];
  /** Loose files that were there before the judge. */
  leftOut: ImageRef[];
  /** Why the judge must leave the batch alone. */
  closed: string | null;
  warnings: string[];
}

/** Loose files count as new if they lie beside the batch's images, and came after the judge or a sign-off did. */
async function looseFilesOf(
  batch: Batch,
  images: readonly ImageRef[],
): Promise<Record<"fresh" | "leftOut", ImageRef[]>> {
  if (batch.journal.history.length > 0) return { fresh: await newSinceSignoff(batch), leftOut: [] };
  const folders = new Set([".", ...images.map(({ file }) => path.posix.dirname(file))]);
  const loose = await newcomersOf(batch, (file) => folders.has(path.posix.dirname(file)));
  const { left_out: known } = judgingOf(batch.verdict);
  const old = new Set(known);
  const isNew = ({ sha256 }: ImageRef): boolean => (known ? !old.has(startOf(sha256)) : false);
  return { fresh: loose.filter(isNew), leftOut: loose.filter((image) => !isNew(image)) };
}

async function whyClosed(batch: Batch, hasNewFiles: boolean): Promise<string | null> {
  const { signoff } = batch.journal;
  if (batch.records.isArchived) return "it is archived";
  if (batch.ledger.summary) return "it has a ranking but no pairs to add to";
  if (!signoff) return null;
  if (signoff.result !== "sent back") return `it was ${signoff.result}; reopen it to judge more`;
  return hasNewFiles || (await isNextRoundDue(batch)) ? null : "it was sent back, and has no new image yet";
}

/** Reads the folder, and writes nothing. */
export async function surveyFolder(workDir: string, assignment: Assignment): Promise<Survey> {
  const { hashes = new FileHashes(), looksPerImage } = assignment;
  const root = path.dirname(workDir);
  const batch = existsSync(workDir) ? await Batch.open(workDir, { hashes }) : null;
  const snapshot = await batch?.snapshot();
  const own = textIn(batch?.verdict?.brief);
  const brief = (assignment.keepsOwnBrief && own) || assignment.brief?.trim() || own;
  const known = snapshot?.images ?? [];
  const loose = batch && known.length > 0 ? await looseFilesOf(batch, known) : null;
  const files = loose ? loose.fresh.map(({ file }) => file) : imagesIn(root);
  const { usable, unusable } = await checkImages(
    root,
    await withoutReferences(root, { ...batch?.verdict, brief }, files),
    hashes,
  );
  const { images: joining, copies } = withoutIdenticalImages(usable);
  const warnings = [...(snapshot?.warnings ?? []), ...unusable.map(({ warning }) => warning), ...copies];
  if (known.length === 0 && joining.length < 2) {
    const message = [`${root} needs at least two different images`, ...warnings.slice(0, 3)].join("; ");
    throw new TiebreakError("invalid", "too-few-images", message);
  }
  return {
    workDir,
    batch,
    hashes,
    brief,
    goal: assignment.goal ?? (batch ? recordedGoal(batch) : DEFAULT_GOAL),
    looksPerImage,
    isPairwise: textIn(batch?.verdict?.kind, "pairwise") === "pairwise",
    images: [...known, ...joining],
    joining,
    leftOut: loose?.leftOut ?? [],
    closed: batch && (await whyClosed(batch, joining.length > 0)),
    warnings,
  };
}
