import { PROMPT_IDS } from "../../contract/import-mapping.ts";
import { count } from "../../contract/wording/count.ts";
import { promptKey } from "../../folder/creating/study.ts";
import { cellReader, wordOf } from "./columns.ts";
import type { Hint, Reading } from "./comparison.ts";

interface SeveralPrompts {
  column: string;
  /** The column has the prompts' own words, and not numbers that could mean something else. */
  isText: boolean;
  cause: string;
  hint: Hint;
}

/** Says so if a file's rows are about more than one prompt. */
export function severalPrompts(reading: Reading): SeveralPrompts | null {
  const text = reading.columns.prompt;
  const ids = reading.names.filter((name) => PROMPT_IDS.some((id) => wordOf(id) === wordOf(name)));
  for (const column of [...(text === undefined ? [] : [text]), ...ids.map((id) => id.trim())]) {
    const read = cellReader(column);
    const { size } = new Set([...new Set([...reading.rows.values()].map(read))].map(promptKey).filter(Boolean));
    if (size < 2) continue;
    const flag = `--group ${/^\w+$/.test(column) ? column : JSON.stringify(column)}`;
    return {
      column,
      isText: column === text,
      cause: `the rows are about ${count(size, "prompt")} (by the column ${column}), and one batch ranks all their images together`,
      hint: {
        remedy: "group",
        text: `make a study with a batch for each prompt by giving ${flag}, or give --one-batch if they belong together`,
      },
    };
  }
  return null;
}
