/** Read as UTF-8, UTF-16 has a zero between its characters, and one after its last newline. */
const UTF_16 = /[^\0]\0[^\0]\0|^\0$/;

/** Why text that is not JSON cannot be, where the way that an editor or a shell saved it is to blame. */
export function wrongSaving(text: string): string | undefined {
  if (UTF_16.test(text)) return "saved as UTF-16; save the file as UTF-8";
  if (/\} *\r+\{/.test(text)) return "the lines end in CR alone; save the file with LF line ends";
  return undefined;
}

/** The same, for a line of a `.jsonl` file. */
export function wrongSavingOfLine(line: string): string | undefined {
  return /^\s*\[\s*(\{|$)/.test(line) ? "the file is one JSON list; save it with one object a line" : wrongSaving(line);
}
