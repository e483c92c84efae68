import type { Meaning, WinnerMeaning } from "../../contract/import-mapping.ts";
import { quoted, refuseFaults, type Comparison, type Reading, type Skipped } from "./comparison.ts";
import { NO_ANSWER, numberIn, pickBySide, valueKey, type Pick } from "./winner-words.ts";

/** A comparison whose winner was understood. */
export interface Choice extends Omit<Comparison, "winner"> {
  pick: Pick;
}

export interface PickOptions {
  winnerIs?: WinnerMeaning;
  /** What values of the winner's column mean. It goes before every other reading. */
  map?: readonly (readonly [string, Meaning])[];
}

/** The side whose name a row's winner is, if any. */
export type NamedSide = (comparison: Comparison) => "left" | "right" | undefined;

/** A row with what its winner was taken for. */
export interface Understood {
  comparison: Comparison;
  meaning: Pick | "skip" | "unknown" | "ambiguous";
  /** The winner is an image's name, so that its side differs from row to row. */
  isName: boolean;
}

function isSide(pick: Pick | undefined): boolean {
  return pick === "left" || pick === "right";
}

/** With images called 1 and 2, or a and b, a winner reads two ways. The rest of the column may settle which. */
function meaningOf(rows: readonly Record<"bySide" | "byName", Pick | undefined>[]): WinnerMeaning | undefined {
  const showsNames = rows.some(({ byName, bySide }) => byName && !bySide);
  const showsSides = rows.some(({ byName, bySide }) => isSide(bySide) && !byName);
  return showsNames === showsSides ? undefined : showsNames ? "name" : "side";
}

export function understand(reading: Reading, namedSide: NamedSide, { winnerIs, map = [] }: PickOptions): Understood[] {
  const { comparisons, columns, layout } = reading;
  if (layout !== "sides")
    return comparisons.map((comparison) => ({ comparison, meaning: comparison.winner as Pick, isName: false }));
  const mapping = new Map(map.map(([value, meaning]) => [valueKey(value), meaning]));
  const rows = comparisons.map((comparison) => {
    const mapped = mapping.get(valueKey(comparison.winner));
    if (mapped) return { comparison, mapped, bySide: undefined, byName: undefined };
    return { comparison, mapped, bySide: pickBySide(comparison.winner, columns), byName: namedSide(comparison) };
  });
  const whole = winnerIs ?? meaningOf(rows);
  // Beside a 0 that may be a side, 1 may be either side, so it has to be mapped too.
  const isOneOpen = rows.some(
    ({ comparison, mapped, bySide, byName }) =>
      (mapped ? mapped === "left" || mapped === "right" : !bySide && !byName) && numberIn(comparison.winner) === 0,
  );
  return rows.map(({ comparison, mapped, bySide, byName }): Understood => {
    const { winner } = comparison;
    const read = (meaning: Understood["meaning"], isName = false): Understood => ({ comparison, meaning, isName });
    if (mapped) return read(mapped);
    if (!whole && byName && bySide && byName !== bySide) return read("ambiguous");
    if (whole !== "side" && byName) return read(byName, true);
    if (isOneOpen && numberIn(winner) === 1) return read("unknown");
    if (bySide && (winnerIs !== "name" || !isSide(bySide))) return read(bySide);
    // Among sides, -1 may as well mean the right one.
    return read(NO_ANSWER.test(winner) || (whole === "name" && numberIn(winner) === -1) ? "skip" : "unknown");
  });
}

/** One row that cannot be understood refuses the file. */
export function choicesOf(rows: readonly Understood[]): { choices: Choice[]; skipped: Skipped[] } {
  const choices: Choice[] = [];
  const skipped: Skipped[] = [];
  const faults = { ambiguous: new Map<string, string>(), unknown: new Map<string, string>() };
  for (const { comparison, meaning } of rows) {
    const { winner, ...row } = comparison;
    const { where } = row;
    if (meaning === "skip") skipped.push({ where, cause: "no answer" });
    else if (meaning !== "ambiguous" && meaning !== "unknown") choices.push({ ...row, pick: meaning });
    else if (!faults[meaning].has(winner)) faults[meaning].set(winner, `${where}: the winner ${quoted(winner)}`);
  }
  refuseFaults(
    [...faults.ambiguous.values()].map((start) => `${start} is both a side and an image`),
    { remedy: "winnerIs", text: "give --winner-is side or name" },
  );
  refuseFaults(
    [...faults.unknown.values()].map((start) => `${start} is not left, right, tie or one of the row's two images`),
    { remedy: "map", text: "say what the values mean with --map, as in --map 1=left 0=right" },
  );
  return { choices, skipped };
}
