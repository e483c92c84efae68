import { parse, type ParseError } from "jsonc-parser";
import { errorMessage, TiebreakError } from "./error.ts";
import { LIMITS } from "./limits.ts";
import { shapeOf } from "./parsing/json-shape.ts";
import { wrongSaving } from "./parsing/wrong-saving.ts";
import { CONTRACT_VERSION, isObject, type JsonObject } from "./verdict.ts";

// JavaScript moves keys such as "17" to the front, and respells numbers such as 1.0 or a 64-bit seed. Both are wrapped
// in marked strings while the verdict is edited, so that what is not ours is written back as it was.
const KEY_MARK = "\uE000tiebreak-key:";
const NUMBER_MARK = "\uE000tiebreak-number:";
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|-?\d[\d.eE+-]*/g;
const MARKED = new RegExp(`"${KEY_MARK}|"${NUMBER_MARK}([^"]*)"`, "g");

function unreadable(message: string): TiebreakError {
  return new TiebreakError("unreadable", "verdict-unreadable", message);
}

/** JSON.parse gives no position for many faults. */
function lineOfFault(text: string): number {
  const faults: ParseError[] = [];
  try {
    parse(text, faults, { disallowComments: true });
  } catch {
    // Stray brackets can hide a depth that is too much for this parser; what it found until then still holds.
  }
  return text.slice(0, faults[0]?.offset).split("\n").length;
}

/** Reads the text of verdict.json, and refuses what cannot be a version-1 verdict. */
export function parseVerdict(saved: string): JsonObject {
  const text = saved.replace(/^\uFEFF/, "");
  if (shapeOf(text).isTooDeep) throw unreadable(`verdict.json is nested more than ${LIMITS.jsonDepth} levels deep`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const cause = wrongSaving(text) ?? `line ${lineOfFault(text)}: ${errorMessage(error)}`;
    throw unreadable(`verdict.json is not JSON: ${cause}`);
  }
  if (!isObject(value)) throw unreadable("verdict.json must hold one JSON object");
  if ("artwright" in value && value.artwright !== CONTRACT_VERSION) {
    const found = JSON.stringify(value.artwright);
    throw unreadable(`verdict.json has contract version ${found}; Tiebreak reads version "${CONTRACT_VERSION}" only`);
  }
  return value;
}

/** Parses valid JSON for editing: `formatVerdict` gives back every key in its place and every number as spelled. */
export function parseForEditing(text: string): JsonObject {
  const marked = text.replace(TOKEN, (token: string, colon: string | undefined) => {
    if (token.startsWith('"')) return colon && /^"\d+"/.test(token) ? `"${KEY_MARK}${token.slice(1)}` : token;
    return String(Number(token)) === token ? token : `"${NUMBER_MARK}${token}"`;
  });
  return JSON.parse(marked) as JsonObject;
}

export function formatVerdict(verdict: JsonObject): string {
  return `${JSON.stringify(verdict, null, 1).replace(MARKED, (_mark, number?: string) => number ?? '"')}\n`;
}
