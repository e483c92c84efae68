import { LIMITS } from "../limits.ts";

interface JsonShape {
  isTooDeep: boolean;
  /** The objects and lists directly inside the outermost one. */
  entries: number;
}

/** Found without parsing, which takes a hundred bytes of memory for every bracket. The text need not be valid. */
export function shapeOf(json: string): JsonShape {
  let [depth, entries, isInString] = [0, 0, false];
  for (let at = 0; at < json.length && depth <= LIMITS.jsonDepth; at++) {
    const character = json[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if (character === "[" || character === "{") entries += ++depth === 2 ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
  }
  return { isTooDeep: depth > LIMITS.jsonDepth, entries };
}
