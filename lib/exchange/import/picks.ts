import { wordOf } from "./columns.ts";
import { quoted, refuseFaults, type Columns, type Comparison, type Reading, type Skipped } from "./comparison.ts";
import type { ImageNames } from "./image-names.ts";

export const WINNER_MEANINGS = ["side", "name"] as const;
export type WinnerMeaning = (typeof WINNER_MEANINGS)[number];

type Pick = "left" | "right" | "tie" | "neither";

/** A comparison that was understood. `left` and `right` are files of the batch's folder. */
export interface Choice extends Omit<Comparison, "winner"> {
  pick: Pick;
}

const WORDS: Record<Pick, string[]> = {
  left: ["left", "modela", "a", "1", "first", "leftvote"],
  right: ["right", "modelb", "b", "2", "second", "rightvote"],
  tie: ["tie", "draw", "equal", "tievote", "tieinconsistent"],
  neither: ["bothbad", "tiebothbad", "bothbadvote", "neither"],
};
const PICK_OF_WORD = new Map(
  Object.entries(WORDS).flatMap(([pick, words]) => words.map((word) => [word, pick as Pick])),
);
const MINUS_ONE = /^[-−]1([.,]0+)?$/;
const NO_ANSWER = /^(|-|n\/?a|nan|null|none|skip|skipped)$/i;

function pickBySide(winner: string, columns: Columns): Pick | undefined {
  // Without letters, every sign counts: -1, (1) and 1- are not 1.
  const word = /\p{L}/u.test(winner) ? wordOf(winner) : String(Number(winner.normalize("NFKC")) || winner);
  const named = (["left", "right"] as const).find((side) => wordOf(columns[side]) === word);
  return named ?? PICK_OF_WORD.get(word);
}

function isSide(pick: Pick | undefined): boolean {
  return pick === "left" || pick === "right";
}

interface Row extends Comparison {
  bySide: Pick | undefined;
  byName: Pick | undefined;
}

/** With images called 1 and 2, or a and b, a winner reads two ways. The rest of the column may settle which. */
function meaningOf(rows: readonly Row[]): WinnerMeaning | undefined {
  const showsNames = rows.some(({ byName, bySide }) => byName && !bySide);
  const showsSides = rows.some(({ byName, bySide }) => isSide(bySide) && !byName);
  return showsNames === showsSides ? undefined : showsNames ? "name" : "side";
}

function locate({ comparisons, columns }: Reading, names: ImageNames): Row[] {
  const faults = new Map<string, string>();
  function fileOf(name: string, where: string): string {
    const [file, other] = names.find(name);
    if (file !== undefined && other === undefined) return file;
    const cause = other
      ? `${quoted(name)} could be ${quoted(file!)} or ${quoted(other)}`
      : name === ""
        ? "an image's name is missing"
        : `the folder has no image ${quoted(name)}`;
    if (!faults.has(name)) faults.set(name, `${where}: ${cause}`);
    return name;
  }
  const rows = comparisons.map((row): Row => {
    const [left, right] = [fileOf(row.left, row.where), fileOf(row.right, row.where)];
    const named = names.find(row.winner);
    const byName = named.includes(left) === named.includes(right) ? undefined : named.includes(left) ? "left" : "right";
    return { ...row, left, right, byName, bySide: pickBySide(row.winner, columns) };
  });
  refuseFaults([...faults.values()]);
  return rows;
}

/** Finds each row's two files and its pick. One row that cannot be understood refuses the file. */
export function choicesOf(
  reading: Reading,
  names: ImageNames,
  winnerIs?: WinnerMeaning,
): { choices: Choice[]; skipped: Skipped[] } {
  const rows = locate(reading, names);
  const meaning = winnerIs ?? meaningOf(rows);
  const choices: Choice[] = [];
  const skipped = [...reading.skipped];
  const faults: string[] = [];
  for (const { winner, bySide, byName, ...row } of rows) {
    const { where } = row;
    const sideCounts = winnerIs !== "name" || !isSide(bySide);
    const pick = meaning === "side" ? bySide : (byName ?? (sideCounts ? bySide : undefined));
    if (row.left === row.right) {
      skipped.push({ where, cause: "the same image on both sides" });
    } else if (!meaning && byName && bySide && byName !== bySide) {
      faults.push(`${where}: the winner ${quoted(winner)} is both a side and an image; give --winner-is side or name`);
    } else if (pick) {
      choices.push({ ...row, pick });
    } else if (NO_ANSWER.test(winner) || (meaning === "name" && MINUS_ONE.test(winner))) {
      // Among sides, -1 may as well mean the right one.
      skipped.push({ where, cause: "no answer" });
    } else {
      faults.push(`${where}: the winner ${quoted(winner)} is not left, right, tie or one of the row's two images`);
    }
  }
  refuseFaults(faults);
  return { choices, skipped };
}
