import { isImageName } from "../../../contract/image-name.ts";
import { PROMPT_IDS } from "../../../contract/import-mapping.ts";
import type { Tags } from "../../../contract/tags.ts";
import { count } from "../../../contract/wording/count.ts";
import { promptKey, type Prompt } from "../../../folder/creating/study.ts";
import { cellReader, noSuchColumn, wordOf } from "../columns.ts";
import { importError, quoted, refuseFaults, type Reading, type SheetRow } from "../comparison.ts";
import type { Choice } from "../picks.ts";

const USUAL_TAGS = ["category"];
/** Where each model's folder has the same file names, one of these says which is the prompt's. */
const FILE_COLUMNS = ["file_name", ...PROMPT_IDS];

/** The rows about one prompt. */
export interface PromptGroup {
  /** Its values in the columns of `group`, with hyphens between them. */
  name: string;
  prompt: Prompt & { tags: Tags };
  /** Those values as tags, unless they are the prompt's words. */
  keys: Tags;
  /** What its folder, or its file in a model's folder, may be called. */
  aliases: string[];
  choices: Choice[];
}

/** `Prompt ID` is what people type for `prompt_id`. Unlike in a table of prompts, a hyphen stays. */
function importedTagName(column: string): string {
  return column.trim().toLowerCase().replace(/\s+/g, "_");
}

/** A data frame writes 81 as `81.0` once its column has an empty cell. */
function idPart(cell: string): string {
  const value = promptKey(cell);
  return isImageName(value) ? value.replace(/\.[^.]+$/, "") : value.replace(/^(\d+)\.0+$/, "$1");
}

/** The file's own spelling of columns that were named. Several may come as one, with commas between them. */
function columnsIn({ names }: Reading, wanted: readonly string[]): string[] {
  const find = (column: string): string | undefined => names.find((name) => wordOf(name) === wordOf(column));
  const columns = wanted.flatMap((column) => (find(column) === undefined ? column.split(",") : column));
  const found = columns.map((column) => {
    const name = find(column);
    if (name === undefined) throw noSuchColumn(column, names, "group");
    return name;
  });
  return [...new Set(found)];
}

/** Sorts choices by their values in the columns of `group`. One group never has two prompts. */
export function groupChoices(
  reading: Reading,
  choices: readonly Choice[],
  options: { group: readonly string[]; tag?: readonly string[] },
): { groups: PromptGroup[]; warnings: string[] } {
  const text = reading.columns.prompt;
  const described = (column: string): { tag: string; isText: boolean; read: (row: SheetRow) => string } => ({
    tag: importedTagName(column),
    isText: text !== undefined && wordOf(column) === wordOf(text),
    read: cellReader(column),
  });
  const keys = columnsIn(reading, options.group).map(described);
  const tags = [...USUAL_TAGS, ...columnsIn(reading, options.tag ?? [])].map(described);
  const [textOf, fileOf] = [text === undefined ? () => "" : cellReader(text), cellReader(...FILE_COLUMNS)];
  const hasId = keys.some(({ isText }) => !isText);
  const groups = new Map<string, PromptGroup>();
  const faults = new Map<string, string>();
  const mixed = new Map<string, Set<PromptGroup>>();

  function fault({ name }: PromptGroup, { where }: SheetRow, cause: string): void {
    if (!faults.has(name)) faults.set(name, `${where}: ${quoted(name)} ${cause}`);
  }

  function groupOf(row: SheetRow): PromptGroup {
    const values = keys.map(({ isText, read }) => (isText ? promptKey : idPart)(read(row)));
    if (values.includes("")) {
      const cause = `${row.where}: the row has no ${keys[values.indexOf("")]!.tag}, so it belongs to no prompt`;
      throw importError(cause, { remedy: "group", text: "fill it in, or group by another column" });
    }
    const name = values.join("-");
    const own: Tags = Object.fromEntries(keys.flatMap(({ isText, tag }, at) => (isText ? [] : [[tag, values[at]!]])));
    if (!groups.has(name)) {
      const prompt = { ...(hasId && { id: name }), text: "", tags: { ...own } };
      groups.set(name, { name, prompt, keys: own, aliases: [name], choices: [] });
    }
    const group = groups.get(name)!;
    if (Object.keys(own).some((tag) => group.keys[tag] !== own[tag]))
      fault(group, row, "stands for two sets of values");
    return group;
  }

  function describe(group: PromptGroup, row: SheetRow): PromptGroup {
    const { prompt, aliases } = group;
    const [words, file] = [textOf(row), idPart(fileOf(row))];
    prompt.text ||= words;
    if (words && words !== prompt.text && promptKey(words) !== promptKey(prompt.text))
      fault(group, row, `has the prompts ${quoted(prompt.text)} and ${quoted(words)}`);
    if (file && !hasId && !aliases.includes(file)) aliases.push(file);
    for (const { tag, read } of tags) {
      const value = read(row);
      if (value && !Object.hasOwn(group.keys, tag) && (prompt.tags[tag] ??= value) !== value)
        mixed.set(tag, (mixed.get(tag) ?? new Set()).add(group));
    }
    return group;
  }

  let last: { row: SheetRow; group: PromptGroup } | undefined;
  for (const choice of choices) {
    const row = reading.rows.get(choice.where)!;
    if (last?.row !== row) last = { row, group: describe(groupOf(row), row) };
    last.group.choices.push(choice);
  }
  refuseFaults([...faults.values()], { remedy: "group", text: "add to --group a column that tells them apart" });
  const warnings = [...mixed].map(
    ([tag, { size }]) => `${count(size, "prompt")} with more than one ${tag}; the first was taken`,
  );
  return { groups: [...groups.values()], warnings };
}
