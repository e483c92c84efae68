import type { ColumnNames, Meaning } from "../../contract/import-mapping.ts";
import { wordOf } from "./columns.ts";

/** `split` is a judge's tie that came of its picking differently in the two orders. */
export type Pick = Exclude<Meaning, "skip"> | "split";

export const NO_ANSWER = /^(|-|n\/?a|<na>|nan|null|none|skip|skipped)$/i;

const WORDS: Record<Pick, string[]> = {
  left: ["left", "modela", "a", "1", "first", "leftvote", "imagea", "aisbetter"],
  right: ["right", "modelb", "b", "2", "second", "rightvote", "imageb", "bisbetter"],
  // Halfway between 1 and 2, as AlpacaEval has it.
  tie: ["tie", "draw", "equal", "tievote", "1.5"],
  neither: ["bothbad", "tiebothbad", "bothbadvote", "neither"],
  split: ["tieinconsistent"],
};
const PICK_OF_WORD = new Map(
  Object.entries(WORDS).flatMap(([pick, words]) => words.map((word) => [word, pick as Pick])),
);
/** Pick-a-Pic's `label_0` is the first image's score. */
const PICK_OF_SCORE = new Map<string, Pick>([
  ["1", "left"],
  ["0", "right"],
  ["0.5", "tie"],
]);
/** Arena-Hard's verdicts, such as `[[A>B]]` and `[[B>>A]]`. */
const VERDICT = /^\[*([ab])(>+|<+|=)(?!\1)[ab]\]*$/;

/** With a point or a comma before the decimals. Null for any other text. */
export function numberIn(cell: string): number | null {
  const text = cell.normalize("NFKC").replace("−", "-").replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?$/i.test(text) ? Number(text) : null;
}

/** The same for all spellings of a winner's value: `1` and `1.0`, or `Yes` and `yes`. Every sign counts. */
export function valueKey(winner: string): string {
  return String(numberIn(winner) ?? winner.normalize("NFKC").toLowerCase());
}

/** What a winner says when it is read as a side, not as a name. */
export function pickBySide(winner: string, columns: ColumnNames): Pick | undefined {
  const key = valueKey(winner);
  if (wordOf(columns.winner ?? "") === "label0") return PICK_OF_SCORE.get(key);
  // MT-Bench's judges write a tie as [[C]].
  if (key === "[[c]]") return "tie";
  const [, first, sign] = VERDICT.exec(key.replace(/\s/g, "")) ?? [];
  if (sign) return sign === "=" ? "tie" : (first === "a") === sign.startsWith(">") ? "left" : "right";
  // Without letters, every sign counts: -1, (1) and 1- are not 1.
  const word = /\p{L}/u.test(winner) ? wordOf(winner) : key;
  return (["left", "right"] as const).find((side) => wordOf(columns[side] ?? side) === word) ?? PICK_OF_WORD.get(word);
}
