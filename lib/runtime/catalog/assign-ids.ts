import { mayBeSameImages, type FolderTraits } from "../../folder/search/folder-traits.ts";
import { idFromPath } from "./places.ts";

/** A work folder as it was seen. */
export interface Sighting extends FolderTraits {
  workDir: string;
  name: string;
}

/** The last sighting of the batch with this id. */
export interface KnownPlace extends Sighting {
  id: string;
}

/** Gives the ids to which one kind of evidence points, the likeliest first. */
type Evidence = (folder: Sighting) => string[];

function grouped(known: readonly KnownPlace[], key: "workDir" | "inode" | "name"): (folder: Sighting) => KnownPlace[] {
  const groups = new Map<string, KnownPlace[]>();
  for (const place of known) groups.set(place[key], [place, ...(groups.get(place[key]) ?? [])]);
  return (folder) => (folder[key] && groups.get(folder[key])) || [];
}

/** The strongest first. */
function kindsOfEvidence(known: ReadonlyMap<string, KnownPlace>): Evidence[] {
  const places = [...known.values()];
  const [atPath, withInode, named] = [grouped(places, "workDir"), grouped(places, "inode"), grouped(places, "name")];
  const among =
    (candidates: typeof atPath, fits: (folder: Sighting, place: KnownPlace) => boolean): Evidence =>
    (folder) =>
      candidates(folder).flatMap((place) => (fits(folder, place) ? [place.id] : []));
  const hasItsId = (folder: Sighting, place: KnownPlace): boolean => folder.writtenId === place.id;
  const hasItsImages = (folder: Sighting, place: KnownPlace): boolean => mayBeSameImages(folder.images, place.images);
  // A copy keeps the file of its original until its own first decision.
  const isAsBefore = (folder: Sighting, place: KnownPlace): boolean =>
    [null, place.writtenId].includes(folder.writtenId) && hasItsImages(folder, place);
  const isSameCopy = (folder: Sighting, place: KnownPlace): boolean =>
    folder.writtenId !== null && isAsBefore(folder, place);
  const written =
    (fits: (id: string, folder: Sighting) => boolean): Evidence =>
    (folder) =>
      folder.writtenId !== null && fits(folder.writtenId, folder) ? [folder.writtenId] : [];
  return [
    among(atPath, hasItsId),
    // The very same folder, in which nothing was decided yet, may get other images.
    among(atPath, (folder, place) => folder.inode === place.inode && !folder.writtenId && !place.writtenId),
    // It was renamed, or another server has it under another mount.
    among(withInode, (folder, place) => hasItsId(folder, place) || isAsBefore(folder, place)),
    // It was restored: with everything around it, or alone.
    among(named, hasItsId),
    written((id) => known.has(id)),
    // Its id file was removed or overwritten, or it is a copy that was restored.
    among(atPath, hasItsImages),
    among(named, isSameCopy),
    // The database is new. Of several copies, the id names the original by its path.
    written((id, { workDir }) => id === idFromPath(workDir)),
    written(() => true),
  ];
}

/**
 * Gives each folder an id, and no id twice. `known` is by id, with the latest sighting last. `isInUse` says whether a
 * folder that is not among these has the id.
 */
export function assignIds(
  folders: readonly Sighting[],
  known: ReadonlyMap<string, KnownPlace>,
  isInUse: (id: string, wantedBy: Sighting) => boolean,
): Map<Sighting, string> {
  const ids = new Map<Sighting, string>();
  const given = new Set<string>();
  const inOrder = [...folders].sort((x, y) => (x.workDir < y.workDir ? -1 : 1));
  const unused: Evidence = ({ workDir }) => [idFromPath(workDir, (id) => known.has(id) || given.has(id))];
  for (const evidence of [...kindsOfEvidence(known), unused]) {
    for (const folder of inOrder.filter((each) => !ids.has(each))) {
      const id = evidence(folder).find((wanted) => !given.has(wanted) && !isInUse(wanted, folder));
      if (id === undefined) continue;
      ids.set(folder, id);
      given.add(id);
    }
  }
  return ids;
}
