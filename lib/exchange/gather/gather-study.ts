import { errorCode } from "../../contract/error.ts";
import { count } from "../../contract/wording/count.ts";
import { someOf } from "../../contract/wording/some-of.ts";
import { fillPromptBatch, type Filled } from "../../folder/creating/prompt-batch.ts";
import { Study } from "../../folder/creating/study.ts";
import type { FileHashes } from "../../folder/disk/file-hashes.ts";
import { importError } from "../import/comparison.ts";
import { coverageOf, type SourceCoverage } from "./coverage.ts";
import { rowsOfTable, tableIn } from "./find-table.ts";
import type { Gathering } from "./gathering.ts";
import { groupByName } from "./group-by-name.ts";
import { groupByPrompt } from "./group-by-prompt.ts";
import { placeGroups, type PlacedGroup } from "./usable-groups.ts";

export interface GatherOptions {
  /** Group the images by the prompt that is written in them, and not by their names. */
  generated?: boolean;
  /** The table of prompts. By default a file such as `prompts.csv` in the only folder. */
  prompts?: string;
  /** The name of the one model whose images these are. */
  model?: string;
  encoding?: string;
}

export interface Originals {
  /** Where the other paths start. */
  base: string;
  folders: readonly string[];
  /** It says which files may be read. */
  hashes: FileHashes;
  /** `base` then has no name of its own, and its user no flags. */
  isUpload?: boolean;
}

export interface Gathered {
  /** In the whole study. */
  batches: number;
  added: { batches: number; images: number; references: number };
  sources: SourceCoverage[];
  warnings: string[];
}

/** A server writes through the batches that it has open. */
export type Fill = (group: PlacedGroup) => Promise<Filled>;

const fillAlone: Fill = ({ place, prompt, images, references }) => fillPromptBatch(place, prompt, images, references);

/** Copies images into a study, one batch for each prompt. After a failure halfway, doing it again completes it. */
export async function gatherStudy(
  directory: string,
  originals: Originals,
  { generated, prompts, model, encoding }: GatherOptions,
  fill: Fill = fillAlone,
): Promise<Gathered> {
  const { base, folders } = originals;
  const table = prompts ?? (folders.length === 1 ? tableIn(base, folders[0]!) : undefined);
  const rows = table === undefined ? null : await rowsOfTable(originals, table, encoding);
  const study = await Study.open(directory);
  const gathering: Gathering = { ...originals, study, rows, model: model?.trim() || undefined, warnings: [] };
  const { warnings } = gathering;
  const groups = await placeGroups(gathering, await (generated ? groupByPrompt : groupByName)(gathering));
  if (groups.length === 0) throw importError(`no image can be used: ${warnings.at(-1)}`);

  const held = new Map(study.batches.map(({ name, sources }) => [name, [...sources.values()]]));
  const added = { batches: 0, images: 0, references: 0 };
  const [signedOff, again]: [string[], string[]] = [[], []];
  for (const group of groups) {
    const { name, isNew } = group.place;
    const filled = await fill(group).catch((error: unknown) => {
      if (errorCode(error) !== "signed-off") throw error;
      signedOff.push(name);
    });
    if (!filled) continue;
    const before = held.get(name) ?? [];
    // An image that a lead retired stays retired.
    const after = [...group.sources].flatMap(([sha256, source]) =>
      filled.batch.journal.retired.has(sha256) ? [] : source,
    );
    if (!generated && after.slice(before.length).some((source) => before.includes(source))) again.push(name);
    held.set(name, after);
    added.batches += Number(isNew);
    added.images += filled.added.images;
    added.references += filled.added.references;
  }
  if (signedOff.length > 0) {
    const batches = count(signedOff.length, "batch is", "batches are");
    warnings.push(`${batches} signed off, and took nothing; reopen, then add the images again: ${someOf(signedOff)}`);
  }
  if (again.length > 0) {
    const batches = count(again.length, "batch", "batches");
    warnings.push(`in ${batches} a model already had another image, and now has both: ${someOf(again)}`);
  }
  return { batches: held.size, added, sources: coverageOf(held), warnings };
}
