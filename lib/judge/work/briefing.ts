import path from "node:path";
import { LIMITS } from "../../contract/limits.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { textIn } from "../../contract/verdict.ts";
import { count } from "../../contract/wording/count.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { locateReferences, referenceFiles, type Reference } from "../../folder/search/references.ts";
import { lastSendBack, viewRequest } from "../../folder/snapshot/round.ts";
import { Unanswered, type Briefing, type Judge } from "../judge.ts";
import type { Survey } from "./survey.ts";

/** A label that nobody chose is the file's name, which a judge is never told. */
function withoutNames(references: readonly Reference[]): Briefing["references"] {
  return references.map(({ file, label, path: real }) => ({
    path: real,
    label: label === path.posix.parse(file).name ? "" : label,
  }));
}

export async function judgeBriefingOf(batch: Batch): Promise<Briefing> {
  const locations = await batch.images.recent();
  const sentBack = lastSendBack(batch.journal);
  return {
    brief: textIn(batch.verdict?.brief),
    request: (sentBack && viewRequest(sentBack, locations)?.text) ?? "",
    references: withoutNames(locations.references),
  };
}

/** For a folder that may be no batch yet, and is to stay as it is. */
export async function briefingFor({ workDir, batch, brief, hashes }: Survey): Promise<Briefing> {
  const root = path.dirname(workDir);
  const { files } = await referenceFiles(root, { ...batch?.verdict, brief });
  const { references } = await locateReferences(root, files, hashes, () => false);
  return { brief, request: "", references: withoutNames(references) };
}

export function briefingWarnings({ brief, references }: Briefing, { checker }: Judge): string[] {
  if (!checker) return [];
  const unseen = references.length - LIMITS.referencesJudged;
  return [
    ...(brief ? [] : ["there is no brief, so the judge compares craft alone and makes no checks"]),
    ...(unseen > 0
      ? [`a model sees the first ${LIMITS.referencesJudged} references, so ${count(unseen, "is", "are")} left out`]
      : []),
  ];
}

/** The file that has an image's hash at this moment. */
export async function pathOf(batch: Batch, { sha256, file }: ImageRef): Promise<string> {
  const found = await batch.images.find(sha256);
  if (!found) throw new Unanswered(`${file} is missing or has changed`);
  return found.path;
}
