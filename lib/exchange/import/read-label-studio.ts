import { isImageName } from "../../contract/image-name.ts";
import { COLUMNS, NO_COLUMN, type ColumnNames } from "../../contract/import-mapping.ts";
import { isObject, objectsIn, type JsonObject } from "../../contract/verdict.ts";
import { listed, wordOf } from "./columns.ts";
import { importError, quoted, refuseTooManyRows, type Comparison, type Reading } from "./comparison.ts";
import { jsonText, keysOf, rowMaker, type JsonRecord } from "./read-json.ts";

export function isLabelStudioTask({ value }: JsonRecord): boolean {
  return isObject(value.data) && Array.isArray(value.annotations);
}

/** The export does not say which field was on the left, and its database reorders keys: so by name, as in image1, image2. */
function sideFields(data: JsonObject, given: ColumnNames, where: string): [string, string] {
  if (given.left !== undefined && given.right !== undefined) return [given.left, given.right];
  if (given.left !== undefined || given.right !== undefined) {
    throw importError("only one side of the Label Studio export is named", {
      remedy: "columns",
      text: "give both --left and --right, or neither",
    });
  }
  const fields = Object.keys(data);
  const pictures = fields.filter((field) => isImageName(jsonText(data[field]).replace(/\?(?!d=).*/, "")));
  const [first = "", second = "", third] = (pictures.length === 2 ? pictures : fields).toSorted();
  const successors = [
    ["0", "1"],
    ["1", "2"],
    ["a", "b"],
    ["left", "right"],
    ["first", "second"],
  ] as const;
  const isInOrder = successors.some(([left, right]) =>
    [...first.toLowerCase().matchAll(new RegExp(left, "g"))].some(
      ({ index }) =>
        (first.slice(0, index) + right + first.slice(index + left.length)).toLowerCase() === second.toLowerCase(),
    ),
  );
  if (third === undefined && isInOrder) return [first, second];
  throw importError(`${where}: the export does not tell which two of ${listed(fields)} were shown on which side`, {
    remedy: "columns",
    text: "say with --left and --right",
  });
}

function authorOf({ completed_by: author }: JsonObject): string {
  return jsonText(isObject(author) ? (author.email ?? author.id) : author);
}

function isPairwise({ type }: JsonObject): boolean {
  return wordOf(jsonText(type)) === "pairwise";
}

/** The names of the export's Pairwise tags. */
export function questionsIn(tasks: readonly JsonRecord[]): string[] {
  const results = tasks.flatMap(({ value }) => objectsIn(value.annotations).flatMap(({ result }) => objectsIn(result)));
  return [...new Set(results.filter(isPairwise).map(({ from_name }) => jsonText(from_name)))].filter(Boolean);
}

function winnerOf(annotation: JsonObject, question: string | undefined, where: string): string {
  const results = objectsIn(annotation.result).filter(
    (result) => isPairwise(result) && (question === undefined || result.from_name === question),
  );
  if (results.length > 1) {
    const names = results.map((result) => quoted(jsonText(result.from_name))).join(", ");
    throw importError(`${where} answers several questions: ${names}`, {
      remedy: "columns",
      text: "choose one with --winner",
    });
  }
  const answer = annotation.was_cancelled === true ? undefined : results[0]?.value;
  return isObject(answer) ? jsonText(answer.selected) : "";
}

export function taskDataOf(tasks: readonly JsonRecord[]): JsonObject[] {
  return tasks.map(({ value }) => value.data).filter(isObject);
}

/**
 * Label Studio's JSON export of a project with a Pairwise tag. Each annotation is one comparison, however often it
 * comes: exports that were joined repeat their tasks, and the version that was saved last counts.
 */
export function readLabelStudio(tasks: readonly JsonRecord[], given: ColumnNames): Reading {
  const skipped: Reading["skipped"] = [];
  const rows: Reading["rows"] = new Map();
  const rowOf = rowMaker();
  const annotated = new Map<string, { comparison: Comparison; saved: string }>();
  let columns: ColumnNames | undefined;
  for (const task of tasks) {
    const { data, id } = task.value;
    if (!isLabelStudioTask(task) || !isObject(data)) throw importError(`${task.where} is not a Label Studio task`);
    const name = id === undefined ? task.where : `task ${jsonText(id)}`;
    const where = rows.has(name) ? `${name} (${task.where})` : name;
    rows.set(where, rowOf(where, data));
    const fields = sideFields(data, given, where);
    columns ??= { left: fields[0], right: fields[1], winner: given.winner };
    const [left, right] = [jsonText(data[fields[0]]), jsonText(data[fields[1]])];
    const annotations = objectsIn(task.value.annotations);
    if (annotations.length === 0) skipped.push({ where, cause: "no annotation" });
    for (const [place, annotation] of annotations.entries()) {
      const comparison = {
        where,
        left,
        right,
        winner: winnerOf(annotation, given.winner, where),
        by: authorOf(annotation),
      };
      // Ids are unique only within one installation, so the images belong to the key.
      const key = JSON.stringify([left, right, id ?? null, annotation.id ?? [name, place, comparison.by]]);
      if (given.voter === NO_COLUMN) comparison.by = "";
      const [saved, earlier] = [jsonText(annotation.updated_at), annotated.get(key)];
      if (earlier) skipped.push({ where, cause: "the same annotation again" });
      if (!earlier || earlier.saved <= saved) annotated.set(key, { comparison, saved });
    }
    refuseTooManyRows(annotated.size + skipped.length);
  }
  const comparisons = [...annotated.values()].map(({ comparison }) => comparison);
  const names = keysOf(taskDataOf(tasks));
  const wanted: readonly string[] = given.prompt === undefined ? COLUMNS.prompt.names : [given.prompt];
  const [prompt] = wanted.flatMap((column) => names.filter((name) => wordOf(name) === wordOf(column)));
  return { layout: "sides", columns: { ...columns, prompt }, comparisons, skipped, names, rows };
}
