import path from "node:path";
import type { AuditEntry } from "../../db/tables/audit-entries.ts";
import type { AuditSubject } from "../../db/tables/audit-subjects.ts";
import type { Act } from "../acts.ts";
import type { Named } from "../review-event.ts";
import { imageUrl } from "../urls.ts";
import { say, type Phrase, type Piece, type Wording } from "./phrase.ts";
import { wordAct } from "./word-act.ts";

interface ShownImage {
  sha256: string;
  file: string;
  /** Null if its batch is not served. */
  url: string | null;
}

/** A run of a sentence's words, which may stand for a person or an image. */
export interface Part {
  text: string;
  person?: string;
  image?: ShownImage;
}

export interface EntryView {
  id: number;
  at: string;
  actor: Named;
  token: string | null;
  action: string;
  batchId: string | null;
  batchName: string | null;
  detail: string | null;
  type: string | null;
  sentence: string;
  parts: Part[];
  note: string | null;
  formerBatchName: string | null;
}

interface Surroundings {
  /** Null if the batch is not served. */
  batchName: string | null;
  people: ReadonlyMap<string, string>;
}

function withoutExtension(file: string): string {
  return file.slice(0, file.length - path.posix.extname(file).length);
}

function wordActs(acts: readonly Act[], { action }: AuditEntry, people: Surroundings["people"]): Wording {
  const wordings = acts.map((act) => wordAct(act, people));
  const phrase = wordings.flatMap((wording, at) => [at > 0 ? ", and " : "", ...wording.phrase]);
  return wordings[0] ? { ...wordings[0], phrase } : { action, phrase: say`did this: ${action}` };
}

function partsOf(phrase: Phrase, images: ReadonlyMap<string, ShownImage>): Part[] {
  const names = [...images.values()].map(({ file }) => withoutExtension(file));
  const partOf = (piece: Piece): Part => {
    if (typeof piece === "string") return { text: piece };
    if ("person" in piece) return { text: piece.person.name, ...(piece.person.id && { person: piece.person.id }) };
    const image = images.get(piece.image ?? "");
    if (!image) return { text: "an image" };
    const name = withoutExtension(image.file);
    return { text: names.indexOf(name) === names.lastIndexOf(name) ? name : image.file, image };
  };
  return phrase.map(partOf).filter(({ text }) => text !== "");
}

/** An event's own keys, with those of its vote or its line beside them. */
function detailOf(act: Act): string | null {
  const { type, vote, entry, person, ...rest } = act as Act & { vote?: object; entry?: object; person?: Named };
  const detail = JSON.stringify({ ...vote, ...entry, person: person?.name, ...rest });
  return detail === "{}" ? null : detail;
}

/** `acts` is the entry's event, or what an entry of release 0.1 stood for. */
export function viewEntry(
  entry: AuditEntry & { subjects: AuditSubject[] },
  acts: readonly Act[],
  { batchName, people }: Surroundings,
): EntryView {
  const { id, at, token, batchId, event, subjects } = entry;
  const actor = { id: entry.actorId, name: entry.actorName };
  const urlOf = (sha256: string): string | null => (batchId && batchName ? imageUrl(batchId, sha256) : null);
  const images = new Map(
    subjects.flatMap(({ subject: sha256, file }) => (file ? [[sha256, { sha256, file, url: urlOf(sha256) }]] : [])),
  );
  const { action, phrase, note } = wordActs(acts, entry, people);
  const parts = partsOf(say`${{ person: actor }} ${phrase}`, images);
  return {
    ...{ id, at: at.toISOString(), actor, token, batchId, batchName },
    action: event ? action : entry.action,
    detail: event ? detailOf(acts[0]!) : entry.detail,
    type: acts[0]?.type === "entry.recorded" ? acts[0].entry.type : (acts[0]?.type ?? null),
    sentence: parts.map(({ text }) => text).join(""),
    parts,
    note: note || null,
    formerBatchName: entry.batchName === batchName ? null : entry.batchName,
  };
}
