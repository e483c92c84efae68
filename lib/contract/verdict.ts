import * as z from "zod";
import { KINDS } from "./kinds.ts";
import { localTime } from "./time.ts";

export const CONTRACT_VERSION = "1";
export const FIT_VERDICTS = ["FITS", "FITS WITH FIXES", "DOES NOT FIT"] as const;
export const FIX_CHANNELS = ["prompt", "setting", "control", "reference", "inpaint", "model"] as const;

const itemSchema = z.looseObject({ id: z.string(), file: z.string(), sha256: z.string().optional() });

const verdictRowSchema = z.looseObject({
  file: z.string(),
  rank: z.number(),
  strength: z.number(),
  wins: z.number(),
  losses: z.number(),
  ties: z.number(),
  close_to_next: z.boolean().nullable(),
});

const fitSchema = z.looseObject({
  id: z.string(),
  verdict: z.enum(FIT_VERDICTS),
  hard_fails: z.array(z.string()).optional(),
  checks: z.array(z.looseObject({ check: z.string(), pass: z.boolean().nullable(), region: z.unknown() })).optional(),
});

const fixSchema = z.looseObject({
  id: z.string(),
  channel: z.enum(FIX_CHANNELS),
  fix: z.string(),
  prompt: z.looseObject({ model: z.string().nullable(), text: z.string(), diff: z.string() }).optional(),
});

const referenceSchema = z.looseObject({
  file: z.string(),
  sha256: z.string().optional(),
  label: z.string().optional(),
});

const abstainedSchema = z.looseObject({ files: z.tuple([z.string(), z.string()]), reason: z.string() });

/** A well-formed verdict.json. `validateVerdict` is the contract's own, more lenient, check. */
export const verdictSchema = z.looseObject({
  artwright: z.literal(CONTRACT_VERSION),
  kind: z.enum(KINDS),
  brief: z.string(),
  rubric: z.looseObject({ id: z.string(), version: z.string() }),
  judge: z.looseObject({ model: z.string().nullable(), prompt_version: z.string() }),
  created: z.string(),
  status: z.enum(["draft", "final"]),
  items: z.array(itemSchema),
  ranking: z.array(verdictRowSchema),
  fit: z.array(fitSchema),
  fixes: z.array(fixSchema),
  abstained: z.array(abstainedSchema),
  notes: z.string(),
  updated: z.string().optional(),
  references: z.array(referenceSchema).optional(),
});

export type Kind = (typeof KINDS)[number];
export type Item = z.infer<typeof itemSchema>;
export type Verdict = z.infer<typeof verdictSchema>;

/** verdict.json as found: an object of which nothing more can be assumed. */
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The objects in a value that ought to be a list of them. */
export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function textIn(value: unknown, otherwise: string = ""): string {
  return typeof value === "string" ? value : otherwise;
}

/** The items that can be used, whatever else is wrong with the verdict. */
export function itemsOf(verdict: JsonObject | null): Item[] {
  return objectsIn(verdict?.items).filter(
    (item): item is Item =>
      typeof item.id === "string" &&
      typeof item.file === "string" &&
      (item.sha256 === undefined || typeof item.sha256 === "string"),
  );
}

export function newVerdict(kind: Kind = "pairwise", brief: string = "", created: string = localTime()): Verdict {
  return {
    artwright: CONTRACT_VERSION,
    kind,
    brief,
    rubric: { id: "artwright-judge", version: "3" },
    judge: { model: null, prompt_version: "1" },
    created,
    status: "draft",
    items: [],
    ranking: [],
    fit: [],
    fixes: [],
    abstained: [],
    notes: "",
  };
}

/** A … Z, AA, AB …, counted from 0. */
export function itemId(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : itemId(Math.floor(index / 26) - 1) + letter;
}

/** Items for further images, under ids that the existing items do not use. */
export function newItems(existing: readonly unknown[], images: readonly { file: string; sha256: string }[]): Item[] {
  const taken = new Set(objectsIn(existing).map((item) => item.id));
  let index = existing.length;
  return images.map(({ file, sha256 }) => {
    while (taken.has(itemId(index))) index++;
    return { id: itemId(index++), file, sha256 };
  });
}
