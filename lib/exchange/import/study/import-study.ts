import { existsSync } from "node:fs";
import path from "node:path";
import pMap from "p-map";
import { groupBy } from "../../../agreement/group-by.ts";
import { isTiebreakError, TiebreakError } from "../../../contract/error.ts";
import type { ImageRef } from "../../../contract/rows.ts";
import { count } from "../../../contract/wording/count.ts";
import { someOf } from "../../../contract/wording/some-of.ts";
import { fillPromptBatch } from "../../../folder/creating/prompt-batch.ts";
import { Study } from "../../../folder/creating/study.ts";
import type { FileHashes } from "../../../folder/disk/file-hashes.ts";
import { noteReceived, wasReceived } from "../../../folder/disk/received.ts";
import { saveVerdict } from "../../../folder/results/save-verdict.ts";
import { AnswerSheet } from "../answer-sheet.ts";
import type { Answer } from "../answer.ts";
import { importError, quoted, type Reading } from "../comparison.ts";
import type { ImportOptions } from "../import-options.ts";
import { resultOf, type Applied, type ImportResult, type PreparedImport } from "../import-result.ts";
import { choicesOf, understand, type Choice } from "../picks.ts";
import type { Begun } from "../preview.ts";
import { rehearseAnswers, writeAnswers } from "../write-answers.ts";
import { planImport, type ImportPlan, type Missing } from "./plan-import.ts";
import { groupChoices, type PromptGroup } from "./prompt-groups.ts";
import { namedSideOf, sideReader, type SideReader } from "./sides.ts";
import { StudyImages, type ImageFolders } from "./study-images.ts";

const BATCHES_AT_ONCE = 4;
const BATCHES_LISTED = 10;
const SOURCES_LISTED = 20;

export interface StudyOptions extends ImportOptions, ImageFolders {
  group: readonly string[];
  /** Further columns that become the batches' tags. */
  tag?: readonly string[];
}

interface StudyResult extends ImportResult {
  /** The batches that the file's rows went to, and how many of them are new. */
  batches: number;
  newBatches: number;
  newImages: number;
  missing: Missing[];
}

type Planned = ImportPlan & { answers: Map<string, Answer[]>; rehearsed: Applied };

/** A table that was understood in full, and tried on every batch. Making one writes nothing. */
export interface PreparedStudy {
  plans: Planned[];
  missing: Missing[];
  account: Omit<PreparedImport, "answers">;
}

function missingWarnings(missing: readonly Missing[]): string[] {
  const bySource = [...groupBy(missing, ({ source }) => source)];
  const warnings = bySource.slice(0, SOURCES_LISTED).map(([source, all]) => {
    const places = all.map(({ batch, cause }) => (cause ? `${batch} (${cause})` : batch));
    return `no image of ${source} for ${count(all.length, "prompt")}: ${someOf(places, { most: BATCHES_LISTED })}`;
  });
  const unlisted = bySource.length - SOURCES_LISTED;
  return unlisted > 0 ? [...warnings, `images of ${count(unlisted, "more source")} are missing too`] : warnings;
}

function noImages({ name, choices: [choice] }: PromptGroup, plan: ImportPlan, sideOf: SideReader): Error {
  const { source, file } = sideOf(choice!, plan.images.has(plan.choices[0]!.left) ? "right" : "left");
  const looked = file ? quoted(file) : `${quoted(`${name}/${source}.png`)} or ${quoted(`${source}/${name}.png`)}`;
  const cause = plan.missing.find((missing) => missing.source === (source ?? file))?.cause;
  return importError(
    `no row has both of its images (${choice!.where}: ${cause ?? `there is no file such as ${looked}`})`,
    {
      remedy: "images",
      text: "put the images under the study's folder, or name their folder with --images",
    },
  );
}

function hasImages({ images }: ImportPlan, { left, right }: Choice): boolean {
  return images.has(left) && images.has(right);
}

/** Null for a batch that gets nothing. One that is signed off is passed over, so that it does not hold up the others. */
async function rehearse(plan: ImportPlan, sheet: AnswerSheet, hashes: FileHashes): Promise<Planned | null> {
  for (const choice of plan.choices) if (!hasImages(plan, choice)) sheet.skip(choice, "an image is missing");
  const usable = plan.choices.filter((choice) => hasImages(plan, choice));
  const answers = sheet.answersOf(usable, (key) => {
    const { stem, sha256, path: original } = plan.images.get(key)!;
    return { file: stem + path.extname(original).toLowerCase(), sha256 };
  });
  if (answers.size === 0) return null;
  try {
    const { votes, judge } = sheet;
    return {
      ...plan,
      answers,
      rehearsed: await rehearseAnswers(plan.place.workDir, hashes, { answers, votes, judge }),
    };
  } catch (error) {
    if (!isTiebreakError(error)) throw error;
    if (error.code !== "signed-off")
      throw new TiebreakError(error.kind, error.code, `${plan.place.name}: ${error.message}`);
    sheet.withdraw(usable, "the prompt's batch is signed off, and must be reopened first");
    return null;
  }
}

/** For an arena table whose prompts each get a batch under `directory`, which need not exist. */
export function beginStudy(
  reading: Reading,
  directory: string,
  hashes: FileHashes,
  options: StudyOptions,
): Begun<PreparedStudy> {
  const sideOf = sideReader(reading);
  const winners = understand(reading, namedSideOf(sideOf), options);

  async function prepare(): Promise<PreparedStudy> {
    if (options.group.length === 0)
      throw importError("no column is chosen to tell one prompt from another", {
        remedy: "group",
        text: "give --group",
      });
    const { choices, skipped } = choicesOf(winners);
    const { groups, warnings } = groupChoices(reading, choices, options);
    const finder = new StudyImages(await Study.open(directory), groups, hashes, options);
    const all = await pMap(groups, (group) => planImport(group, sideOf, finder, hashes), { concurrency: 1 });
    warnings.push(...finder.indexes.flatMap((index) => index.checkNames()));
    if (all[0] && !all.some((plan) => plan.choices.some((choice) => hasImages(plan, choice))))
      throw noImages(groups[0]!, all[0], sideOf);
    const sheet = new AnswerSheet(reading, skipped, options);
    const plans = await pMap(all, (plan) => rehearse(plan, sheet, hashes), { concurrency: 1 });
    const missing = all.flatMap((plan) => plan.missing);
    return {
      plans: plans.filter((plan) => plan !== null),
      missing,
      account: sheet.account([...missingWarnings(missing), ...warnings]),
    };
  }
  return { winners, prepare };
}

function studyResult({ plans, missing, account }: PreparedStudy, applied: readonly Applied[]): StudyResult {
  return {
    batches: plans.length,
    newBatches: plans.filter(({ place }) => place.isNew).length,
    newImages: plans.reduce((total, { newImages }) => total + newImages, 0),
    ...resultOf(account, applied),
    missing,
  };
}

/** The result that `applyStudy` would give. */
export function rehearsedStudy(prepared: PreparedStudy): StudyResult {
  return studyResult(
    prepared,
    prepared.plans.map(({ rehearsed }) => rehearsed),
  );
}

/**
 * Makes or fills each prompt's batch, and appends what it lacks. After a crash halfway, importing again completes it.
 * `onServer` notes the copies as received, so that a batch which a server made of them can be deleted there.
 */
export async function applyStudy(prepared: PreparedStudy, { onServer = false } = {}): Promise<StudyResult> {
  const apply = async ({ place, prompt, images, answers }: Planned): Promise<Applied> => {
    const mayNote = onServer && (!existsSync(path.dirname(place.workDir)) || wasReceived(place.workDir));
    const { batch, images: placed, copies } = await fillPromptBatch(place, prompt, [...images.values()]);
    // An image that already lay in the folder is the user's own.
    const originals = new Set([...images.values()].map((image) => image.path));
    const made = copies.filter(({ file }) => !originals.has(path.join(batch.root, file)));
    if (mayNote && made.length > 0)
      await noteReceived(
        place.workDir,
        made.map(({ file, sha256 }) => [file, sha256]),
      );
    const inBatch = (image: ImageRef): ImageRef => placed.get(image.sha256) ?? image;
    const renamed = (answer: Answer): Answer => ({
      ...answer,
      left: inBatch(answer.left),
      right: inBatch(answer.right),
    });
    const own = new Map([...answers].map(([id, given]) => [id, given.map(renamed)]));
    const applied = await writeAnswers(batch, { ...prepared.account, answers: own });
    await saveVerdict(batch);
    return applied;
  };
  return studyResult(prepared, await pMap(prepared.plans, apply, { concurrency: BATCHES_AT_ONCE }));
}
