import { randomUUID } from "node:crypto";
import type { Actor } from "../../accounts/actor.ts";
import type { Composition } from "../../contract/composition.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { FixText } from "../../contract/evidence.ts";
import type { UnsignedEntry } from "../../contract/journal/journal-entries.ts";
import { LIMITS } from "../../contract/limits.ts";
import { objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { isAdded, judgesOwn } from "../../folder/projection/amend.ts";
import { COMPOSITION_KEY, keyOfFix } from "../../folder/projection/fixes.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { requireCandidate } from "./candidates.ts";
import { decide, invalid } from "./decide.ts";
import type { Saved } from "./findings.ts";

/** The rows of `fixes` by key, without the composition. */
export function fixRows({ projection: { verdict, letters } }: Snapshot): Map<string, JsonObject> {
  const rows = new Map(objectsIn(verdict.fixes).map((row) => [keyOfFix(row, letters), row]));
  rows.delete(COMPOSITION_KEY);
  return rows;
}

function requireFix(snapshot: Snapshot, key: string): JsonObject {
  const row = fixRows(snapshot).get(key);
  if (!row) throw new TiebreakError("not-found", "unknown-fix", `unknown fix ${key}`);
  return row;
}

/** Adds a fix, or with `key` rewrites one, the judge's too. */
export async function saveFix(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  fix: FixText,
  key?: string,
): Promise<Saved> {
  if ((fix.channel === "prompt") !== (fix.prompt !== undefined)) {
    throw invalid("a fix has a prompt with its text if, and only if, its channel is prompt");
  }
  const saved = key ?? randomUUID();
  await decide(context, actor, batch, (snapshot) => {
    requireCandidate(snapshot, fix.image);
    const earlier = key ? snapshot.projection.letters.imageOf(requireFix(snapshot, key).id) : undefined;
    if (earlier && earlier !== fix.image) throw invalid("a fix stays with its image; remove it, and add another");
    const prompt = fix.prompt && {
      ...fix.prompt,
      from: fix.prompt.from ?? textIn(snapshot.stored.brief).slice(0, LIMITS.noteLength),
    };
    return { type: "fix", key: saved, ...fix, prompt };
  });
  return { ok: true, key: saved };
}

export function fixRemovalEntry(snapshot: Snapshot, key: string): UnsignedEntry {
  const row = requireFix(snapshot, key);
  return { type: "fix-removed", key, judge: isAdded(row) ? undefined : judgesOwn(row) };
}

export function compositionEntry(snapshot: Snapshot, composition: Composition): UnsignedEntry {
  for (const image of [composition.base, ...composition.steps.map((step) => step.image)])
    requireCandidate(snapshot, image);
  return { type: "composition", ...composition };
}
