import { isImageName } from "../../../contract/image-name.ts";
import { cellReader } from "../columns.ts";
import type { Comparison, Reading } from "../comparison.ts";
import type { NamedSide } from "../picks.ts";
import { slugOf, stemOf } from "./image-index.ts";

const SOURCE_COLUMNS = { left: ["model_a", "left_model"], right: ["model_b", "right_model"] };

/** What a row says of one of its images: its source, its file, or both. */
export interface Wanted {
  source?: string;
  file?: string;
}

export type SideReader = (row: Pick<Comparison, "where" | "left" | "right">, side: "left" | "right") => Wanted;

function isFile(cell: string): boolean {
  return isImageName(cell.replace(/\?(?!d=).*/, ""));
}

export function sideReader({ columns, rows, layout }: Reading): SideReader {
  const readers = (side: "left" | "right"): Record<keyof Wanted, ReturnType<typeof cellReader>> => {
    const file = columns[`${side}Image`];
    return { source: cellReader(...SOURCE_COLUMNS[side]), file: cellReader(...(file === undefined ? [] : [file])) };
  };
  const read = { left: readers("left"), right: readers("right") };
  // In the other layouts, `left` is the winner or the earlier in a list, and no column belongs to it.
  const hasSides = layout === "sides" || layout === "counts";
  return (comparison, side) => {
    const [cell, row] = [comparison[side], rows.get(comparison.where)!];
    const [source, file] = hasSides ? [read[side].source(row), read[side].file(row)] : [];
    if (!isFile(cell) && cell !== file) return { source: cell, file: file || undefined };
    return { source: (source !== cell && source) || undefined, file: cell };
  };
}

/** A winner may be a side's source or its file. Its image need not exist for that. */
export function namedSideOf(read: SideReader): NamedSide {
  const known = new Map<string, string>();
  const slug = (name: string): string => known.get(name) ?? known.set(name, slugOf(name)).get(name)!;
  return (comparison) => {
    const { winner } = comparison;
    const names = (["left", "right"] as const).map((side) => {
      const { source, file } = read(comparison, side);
      return [source, file, file && stemOf(file)].flatMap((name) => name || []);
    });
    const exactly = names.map((own) => own.includes(winner));
    // Without letters, every sign counts: -1 is not the source 1.
    const isLoose = !exactly.includes(true) && /\p{L}|^\d+$/u.test(winner);
    const [isLeft, isRight] = isLoose ? names.map((own) => own.map(slug).includes(slug(winner))) : exactly;
    return isLeft === isRight ? undefined : isLeft ? "left" : "right";
  };
}
