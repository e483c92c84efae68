import { groupBy } from "../../agreement/group-by.ts";
import { isTiebreakError } from "../../contract/error.ts";
import { REMEDIES, type ColumnNames, type Layout, type Remedy } from "../../contract/import-mapping.ts";
import type { Reading } from "./comparison.ts";
import { encodingOf } from "./decode.ts";
import type { ImportOptions } from "./import-options.ts";
import type { Outline } from "./layouts/sheet.ts";
import type { Understood } from "./picks.ts";
import { openFile } from "./read-comparisons.ts";
import { valueKey } from "./winner-words.ts";

const VALUES_LISTED = 20;
const CELL_LENGTH = 200;

/** A file on its way into a batch or a study. Its winners can be shown even where the rest is refused. */
export interface Begun<Prepared> {
  winners: Understood[];
  prepare(): Promise<Prepared>;
}

export interface WinnerValue {
  /** Null stands for all the rows whose winner is one of their two images' names. */
  value: string | null;
  rows: number;
  meaning: Understood["meaning"] | "name";
}

/** How a file is read and what importing it would do. Each part is null if the file was refused before it. */
export interface Preview<Result> {
  encoding: string;
  outline: (Omit<Outline, "names"> & { names: string[]; questions?: string[] }) | null;
  read: { layout: Layout; columns: ColumnNames; comparisons: number; winners: WinnerValue[] } | null;
  result: Result | null;
  problem: { message: string; cause: string; remedy: Remedy | null } | null;
}

/** Those that need mapping come first, and then the commonest. */
function winnerValues(winners: readonly Understood[]): WinnerValue[] {
  const groups = groupBy(winners, ({ comparison, isName }) => (isName ? "" : `=${valueKey(comparison.winner)}`));
  const isOpen = ({ meaning }: WinnerValue): number => Number(meaning === "unknown" || meaning === "ambiguous");
  return [...groups.values()]
    .map((rows): WinnerValue => {
      const { comparison, isName, meaning } = rows.find((row) => row.meaning === "ambiguous") ?? rows[0]!;
      return { value: isName ? null : comparison.winner, rows: rows.length, meaning: isName ? "name" : meaning };
    })
    .sort((x, y) => isOpen(y) - isOpen(x) || y.rows - x.rows)
    .slice(0, VALUES_LISTED);
}

/** Goes as far as the file allows. It writes nothing, and a refusal is part of the answer. */
export async function previewFile<Prepared, Result>(
  bytes: Uint8Array,
  options: ImportOptions,
  begin: (reading: Reading) => Begun<Prepared> | Promise<Begun<Prepared>>,
  rehearse: (prepared: Prepared) => Result | Promise<Result>,
): Promise<Preview<Result>> {
  const encoding = encodingOf(bytes, options.encoding);
  const preview: Preview<Result> = { encoding, outline: null, read: null, result: null, problem: null };
  try {
    const file = openFile(bytes, options);
    const outline = file.outline();
    const sample = outline.sample.map((row) => row.map((cell) => cell.slice(0, CELL_LENGTH)));
    preview.outline = { ...outline, names: [...outline.names], sample };
    const reading = file.read();
    const { layout, columns, comparisons } = reading;
    const { winners, prepare } = await begin(reading);
    preview.read = {
      layout,
      columns,
      comparisons: comparisons.length,
      winners: layout === "sides" ? winnerValues(winners) : [],
    };
    preview.result = await rehearse(await prepare());
  } catch (error) {
    if (!isTiebreakError(error)) throw error;
    const { message, details } = error;
    const cause = typeof details.cause === "string" ? details.cause : message.replace(/\. Nothing was imported\.$/, "");
    preview.problem = { message, cause, remedy: REMEDIES.find((remedy) => remedy === details.remedy) ?? null };
  }
  return preview;
}
