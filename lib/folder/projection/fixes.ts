import { describeComposition } from "../../contract/composition.ts";
import { sha256 } from "../../contract/digest.ts";
import type { EvidenceOf } from "../../contract/journal/evidence-entries.ts";
import type { StandingEvidence } from "../../contract/journal/standing-evidence.ts";
import { promptDiff } from "../../contract/prompt-diff.ts";
import { isObject, objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { added, amend, isAdded, judgesOwn, markOf, withList } from "./amend.ts";
import type { Letters } from "./letters.ts";

export const COMPOSITION_KEY = "composition";

/** A fix of the judge's is known by its image and its words, so that people's edit finds it in a rewritten file. */
export function keyOfFix(row: JsonObject, letters: Letters): string {
  if (isAdded(row)) return textIn(markOf(row).key);
  const { id, channel, fix } = judgesOwn(row);
  return sha256(JSON.stringify([letters.imageOf(id) ?? id, channel, fix])).slice(0, 12);
}

function fieldsOf({ channel, fix, prompt }: EvidenceOf<"fix">, id: unknown, earlier: unknown): JsonObject {
  const { model, text, from = "" } = prompt ?? {};
  const written = text && { ...(isObject(earlier) && earlier), model, text, diff: promptDiff(from, text), from };
  return { id, channel, fix, prompt: written };
}

function compositionFields({ composition }: StandingEvidence, letters: Letters): JsonObject | null {
  const id = composition && letters.of(composition.base);
  if (!id) return null;
  const { base, steps } = composition;
  const fix = describeComposition(composition, (image) => letters.of(image) ?? `retired image ${image.slice(0, 12)}`);
  return { id, channel: "reference", fix, composition: { base, steps } };
}

/** The verdict with the judge's fixes as people left them, then theirs, then the composition. */
export function withFixes(verdict: JsonObject, evidence: StandingEvidence, letters: Letters): JsonObject {
  return withList(verdict, "fixes", (stored) => {
    const earlier = new Map(
      objectsIn(stored)
        .filter(isAdded)
        .map((row) => [keyOfFix(row, letters), row]),
    );
    const unplaced = new Map(evidence.fixes);
    const judges = stored.flatMap((row) => {
      if (!isObject(row)) return [row];
      const key = keyOfFix(row, letters);
      if (isAdded(row) || evidence.removedFixes.has(key)) return [];
      const own = judgesOwn(row);
      const edit = evidence.fixes.get(key);
      unplaced.delete(key);
      return edit ? amend(own, fieldsOf(edit, own.id, own.prompt), { by: edit.by }) : own;
    });
    const peoples = [...unplaced].flatMap(([key, entry]) => {
      const id = letters.of(entry.image);
      return id ? added(earlier.get(key), fieldsOf(entry, id, earlier.get(key)?.prompt), { by: entry.by, key }) : [];
    });
    const composed = compositionFields(evidence, letters);
    const note = { by: evidence.composition?.by, key: COMPOSITION_KEY };
    return [...judges, ...peoples, ...(composed ? [added(earlier.get(COMPOSITION_KEY), composed, note)] : [])];
  });
}
