import path from "node:path";
import { isImageName } from "../../contract/image-name.ts";
import { count } from "../../contract/wording/count.ts";
import { someOf } from "../../contract/wording/some-of.ts";
import { promptKey } from "../../folder/creating/study.ts";
import { foldedName } from "../../folder/disk/file-names.ts";
import { importError, quoted, refuseFaults } from "../import/comparison.ts";
import { ImageNames } from "../import/image-names.ts";
import { originalsIn, type Gathering, type Group } from "./gathering.ts";
import { idOf, modelFolders } from "./model-folders.ts";
import type { PromptRow } from "./prompt-table.ts";

function orGenerated({ isUpload }: Gathering): string {
  return `for a generator's output, ${isUpload ? "group by the prompt in each PNG" : "add --generated"}`;
}

/** The row of each id. A cell may have another extension, or have lost its leading zeros to a spreadsheet. */
function rowsById(rows: readonly PromptRow[], ids: readonly string[], warnings: string[]): Map<string, PromptRow> {
  if (rows.every(({ name }) => name === "")) {
    throw importError("the table of prompts needs a column file_name, which says whose prompt each row is");
  }
  const names = new ImageNames(ids.map((id) => `${id}.png`));
  const byId = new Map<string, PromptRow>();
  const [faults, unused]: [string[], string[]] = [[], []];
  for (const row of rows) {
    const [file, other] = row.name === "" ? [] : names.find(isImageName(row.name) ? idOf(row.name) : row.name).files;
    const earlier = file === undefined ? undefined : byId.get(idOf(file));
    if (file === undefined) unused.push(`${row.where} (${quoted(row.name)})`);
    else if (other !== undefined)
      faults.push(`${row.where} of the prompts: ${quoted(row.name)} fits both ${idOf(file)} and ${idOf(other)}`);
    else if (!earlier) byId.set(idOf(file), row);
    else if (promptKey(earlier.text) !== promptKey(row.text))
      faults.push(`${earlier.where} and ${row.where} give ${quoted(row.name)} different prompts`);
  }
  refuseFaults(faults);
  if (byId.size === 0)
    throw importError(`no row of the prompts names an image: ${unused[0]} is not like ${quoted(ids[0]!)}`);
  if (unused.length > 0)
    warnings.push(`${count(unused.length, "prompt has", "prompts have")} no image: ${someOf(unused)}`);
  return byId;
}

/** Where no table says what a name's prompt is, its images and its batch must agree on it. */
function promptInFiles(gathering: Gathering, { prompt: { id = "" }, images }: Group, brief: string): string {
  const written = images.flatMap(({ file, tags }) =>
    tags.prompt === undefined ? [] : { file, text: String(tags.prompt) },
  );
  const first = brief === "" ? written[0] : { file: `the batch of ${id}`, text: brief };
  const other = written.find(({ text }) => promptKey(text) !== promptKey(first!.text));
  if (!other) return first?.text ?? "";
  throw importError(
    `${other.file} was made from another prompt than ${first!.file}. If they belong together, give the table of prompts; ${orGenerated(gathering)}`,
  );
}

/** A group for each file name, with that file of each model's folder. */
export async function groupByName(gathering: Gathering): Promise<Group[]> {
  const { study, rows, warnings } = gathering;
  const { models, references } = await modelFolders(gathering);
  const known = new Map(study.batches.map((batch) => [foldedName(batch.id), batch]));
  const groups = new Map<string, Group>();
  for (const { model, folder, names } of models) {
    for (const [at, { file, tags }] of (await originalsIn(gathering, folder, names)).entries()) {
      const key = foldedName(idOf(names[at]!));
      const id = known.get(key)?.id ?? idOf(names[at]!);
      if (!groups.has(key)) groups.set(key, { prompt: { id, text: "" }, images: [], references: [] });
      const checkpoint = tags.model !== undefined && tags.model !== model && { checkpoint: tags.model };
      groups.get(key)!.images.push({ file, stem: model, tags: { ...checkpoint, ...tags, model } });
    }
  }
  for (const { folder, names } of references) {
    for (const name of names) groups.get(foldedName(idOf(name)))?.references.push(path.join(folder, name));
  }

  const meetsAnother = [...groups].some(([key, { images }]) => images.length > 1 || known.has(key));
  if (!meetsAnother && (models.length > 1 || !rows)) {
    throw importError(
      `no file name occurs for two models, so nothing could be compared. Give a folder for each model, with the same names in each, or add this one to a study that has the others; ${orGenerated(gathering)}`,
    );
  }
  const ids = [
    ...new Set([...[...groups.values()].map(({ prompt }) => prompt.id!), ...study.batches.map(({ id }) => id)]),
  ];
  const byId = rows && rowsById(rows, ids.filter(Boolean), warnings);
  for (const [key, group] of groups) {
    const row = byId?.get(group.prompt.id!);
    Object.assign(group.prompt, {
      text: row?.text || promptInFiles(gathering, group, known.get(key)?.text ?? ""),
      tags: row?.tags,
    });
    group.references.unshift(...(row?.references ?? []));
  }
  const untold = [...groups.values()].flatMap(({ prompt }) => (prompt.text === "" ? prompt.id! : []));
  if (untold.length > 0) {
    warnings.push(
      `${count(untold.length, "batch has", "batches have")} no brief, for lack of a row in a table of prompts: ${someOf(untold)}`,
    );
  }
  return [...groups.values()];
}
