import type { PickedFile } from "@/lib/api/client/exchange";
import { isImageName } from "@/lib/contract/image-name";

/** A folder, a table or the loose images, as one line of the list. */
export interface Chosen {
  name: string;
  kind: "folder" | "table" | "images";
  files: PickedFile[];
}

const TABLE = /\.(csv|tsv|txt|md|jsonl?)$/i;
const READ_IN_FOLDERS = /^(prompts|metadata)\.(csv|tsv|jsonl?)$/i;

function placeOf({ path, file }: PickedFile): Omit<Chosen, "files"> | null {
  const [top = "", ...inner] = path.split("/");
  if (inner.length > 0)
    return isImageName(file.name) || READ_IN_FOLDERS.test(file.name) ? { name: top, kind: "folder" } : null;
  if (isImageName(top)) return { name: "Loose images", kind: "images" };
  return TABLE.test(top) ? { name: top, kind: "table" } : null;
}

/** Leaves out what a study has no use for. A new table replaces the last, and a folder that of the same name. */
export function withPicked(chosen: readonly Chosen[], picked: readonly PickedFile[]): Chosen[] {
  const keyOf = ({ kind, name }: Omit<Chosen, "files">): string => (kind === "folder" ? `${name}/` : kind);
  const added = new Map<string, Chosen>();
  for (const file of picked) {
    const place = placeOf(file);
    if (!place) continue;
    const earlier = place.kind === "table" ? undefined : added.get(keyOf(place));
    if (earlier) earlier.files.push(file);
    else added.set(keyOf(place), { ...place, files: [file] });
  }
  return [...chosen.filter((entry) => !added.has(keyOf(entry))), ...added.values()];
}

export function imageCountOf({ files }: Chosen): number {
  return files.filter(({ file }) => isImageName(file.name)).length;
}

/** What lies directly in a folder beside its images: folders, and the table of prompts. */
export function contentsBesideImages({ files }: Chosen): string[] {
  const parts = files.flatMap(({ path }) => {
    const [, part, inner] = path.split("/");
    return part !== undefined && (inner !== undefined || !isImageName(part)) ? part : [];
  });
  return [...new Set(parts)].sort();
}
