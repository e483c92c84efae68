import { isObject, objectsIn, type JsonObject } from "../../contract/verdict.ts";
import { isImageName } from "../../folder/search/image-files.ts";
import { wordOf } from "./columns.ts";
import { importError, quoted, refuseTooManyRows, type Columns, type Reading } from "./comparison.ts";
import { jsonText, type JsonRecord } from "./read-json.ts";

export function isLabelStudioTask({ value }: JsonRecord): boolean {
  return isObject(value.data) && Array.isArray(value.annotations);
}

/** The export does not say which field was on the left, and its database reorders keys: so by name, as in image1, image2. */
function sideFields(data: JsonObject, given: Partial<Columns>, where: string): [string, string] {
  if (given.left !== undefined && given.right !== undefined) return [given.left, given.right];
  if (given.left !== undefined || given.right !== undefined) {
    throw importError("for a Label Studio export, give both --left and --right, or neither");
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
  const names = fields.slice(0, 12).map(quoted).join(", ");
  throw importError(`${where}: say with --left and --right which two of ${names} were shown on which side`);
}

function authorOf({ completed_by: author }: JsonObject): string {
  return jsonText(isObject(author) ? (author.email ?? author.id) : author);
}

/** Label Studio's JSON export of a project with a Pairwise tag. Each annotation is one comparison. */
export function readLabelStudio(tasks: readonly JsonRecord[], given: Partial<Columns>): Reading {
  const reading: Reading = {
    columns: { left: "left", right: "right", winner: "selected" },
    comparisons: [],
    skipped: [],
  };
  for (const task of tasks) {
    const { data, id } = task.value;
    if (!isLabelStudioTask(task) || !isObject(data)) throw importError(`${task.where} is not a Label Studio task`);
    const where = id === undefined ? task.where : `task ${jsonText(id)}`;
    const [left, right] = sideFields(data, given, where);
    const annotations = objectsIn(task.value.annotations);
    if (annotations.length === 0) reading.skipped.push({ where, cause: "no annotation" });
    for (const annotation of annotations) {
      const results = objectsIn(annotation.result).filter(
        ({ type, from_name }) =>
          wordOf(jsonText(type)) === "pairwise" && (given.winner === undefined || from_name === given.winner),
      );
      if (results.length > 1) {
        const names = results.map((result) => quoted(jsonText(result.from_name))).join(", ");
        throw importError(`${where} answers several questions; choose one of ${names} with --winner`);
      }
      const answer = annotation.was_cancelled === true ? undefined : results[0]?.value;
      const winner = isObject(answer) ? jsonText(answer.selected) : "";
      const by = authorOf(annotation);
      reading.comparisons.push({ where, left: jsonText(data[left]), right: jsonText(data[right]), winner, by });
    }
    refuseTooManyRows(reading.comparisons.length);
  }
  return reading;
}
