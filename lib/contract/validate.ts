import { KINDS } from "./kinds.ts";
import { FIT_VERDICTS, FIX_CHANNELS, isObject, objectsIn, type JsonObject } from "./verdict.ts";

/** The SHA-256 of an item's file as it is now, or null if there is no such file. */
export type HashOfFile = (file: string) => string | null;

const REQUIRED = ["artwright", "kind", "rubric", "judge", "items", "status"];

function isOneOf(allowed: readonly string[], value: unknown): boolean {
  return typeof value === "string" && allowed.includes(value);
}

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

function show(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

function listProblems(verdict: JsonObject, key: string, check: (row: JsonObject) => string[]): string[] {
  const rows = verdict[key];
  if (rows === undefined || (rows === null && key !== "items")) return [];
  if (!Array.isArray(rows)) return [`${key} must be a list`];
  return rows.flatMap((row, index) => (isObject(row) ? check(row) : [`${key} entry ${index + 1} must be an object`]));
}

function itemProblems({ id, file, sha256 }: JsonObject, hashOf: HashOfFile): string[] {
  if (!id || !file) return ["item without id or file"];
  const item = `item ${show(id)}`;
  if (typeof file !== "string") return [`${item}: file must be text`];
  const problems: string[] = [];
  if (/^\/|^[A-Za-z]:|\\/.test(file)) problems.push(`${item}: paths are relative with forward slashes`);
  const actual = hashOf(file);
  if (actual === null) problems.push(`${item}: ${file} not found`);
  else if (sha256 && sha256 !== actual) problems.push(`${item}: file changed since the verdict (sha256 differs)`);
  return problems;
}

function fitProblems(row: JsonObject, ids: Set<unknown>): string[] {
  const problems: string[] = [];
  if (!isOneOf(FIT_VERDICTS, row.verdict)) problems.push(`fit verdict must be one of ${FIT_VERDICTS.join(", ")}`);
  if (!ids.has(row.id)) problems.push(`fit refers to unknown id ${show(row.id)}`);
  if (row.verdict === "DOES NOT FIT" && isEmpty(row.hard_fails)) problems.push("DOES NOT FIT needs hard_fails");
  return problems;
}

function typeProblems(verdict: JsonObject): string[] {
  const { brief } = verdict;
  return [
    ...["rubric", "judge"]
      .filter((key) => key in verdict && !isObject(verdict[key]))
      .map((key) => `${key} must be an object`),
    ...(brief === undefined || brief === null || typeof brief === "string" ? [] : ["brief must be text"]),
    ...listProblems(verdict, "abstained", () => []),
  ];
}

/** The contract's problems, in its order and words; values of a wrong type add problems in ours. */
export function validateVerdict(verdict: unknown, hashOf: HashOfFile): string[] {
  if (!isObject(verdict)) return ["the verdict must be an object"];
  const ids = new Set(objectsIn(verdict.items).flatMap((item) => (item.id ? [item.id] : [])));
  const unanchored = (verdict.score ?? null) !== null && isEmpty(verdict.score_anchors);
  return [
    ...REQUIRED.filter((key) => !(key in verdict)).map((key) => `missing ${key}`),
    ...(isOneOf(KINDS, verdict.kind) ? [] : [`kind must be one of ${KINDS.join(", ")}`]),
    ...(isOneOf(["draft", "final"], verdict.status) ? [] : ["status is draft or final"]),
    ...listProblems(verdict, "items", (item) => itemProblems(item, hashOf)),
    ...listProblems(verdict, "fit", (row) => fitProblems(row, ids)),
    ...listProblems(verdict, "fixes", (fix) =>
      isOneOf(FIX_CHANNELS, fix.channel) ? [] : [`fix channel must be one of ${FIX_CHANNELS.join(", ")}`],
    ),
    ...listProblems(verdict, "ranking", (row) => ((row.rank ?? null) === null ? ["ranking row without rank"] : [])),
    ...(unanchored ? ["an absolute score needs score_anchors (three labelled references)"] : []),
    ...typeProblems(verdict),
  ];
}
