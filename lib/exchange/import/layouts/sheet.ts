import type { Places } from "../columns.ts";
import type { SheetRow, Skipped } from "../comparison.ts";

export interface PlacedRow extends SheetRow {
  places: Places;
}

/** A file's rows with their columns found, whether it was a table or JSON. */
export interface Sheet {
  names: readonly string[];
  places: Places;
  rows: PlacedRow[];
  skipped: Skipped[];
}

/** As much of a file as can be shown while its columns are unknown. */
export interface Outline {
  form: "table" | "json" | "label-studio" | "list";
  /** Of a table. */
  separator?: string;
  headerLine?: number;
  names: readonly string[];
  /** The first rows, with a cell for each name. */
  sample: string[][];
}

export const SAMPLE_ROWS = 5;
