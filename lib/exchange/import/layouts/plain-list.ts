import { isImageName } from "../../../contract/image-name.ts";
import { listIn } from "./ranked.ts";

const NUMBERED = /^\d+[.)]\s+/;

/** The names of a file that is one ranking: a JSON list of them, or one a line, numbered or with an image's extension. */
export function plainList(text: string): string[] | null {
  const whole = /^\s*\[\s*"/.test(text) && listIn(text.trim());
  if (whole) return whole.every((name) => typeof name === "string") ? whole : null;
  const isEntry = (line: string): boolean => NUMBERED.test(line) || (isImageName(line) && !/[,;\t|]/.test(line));
  const names: string[] = [];
  for (const [line] of text.matchAll(/\S[^\n]*/g)) {
    if (!isEntry(line.trim())) return null;
    names.push(line.trim().replace(NUMBERED, ""));
  }
  return names.length > 1 ? names : null;
}
