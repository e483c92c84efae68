const PLACES_NAMED = 5;

/** Something that would go wrong in serving a folder. */
export interface Trouble {
  check: "permissions" | "other-user" | "hard-links" | "file-system" | "space" | "clock" | "database" | "batches";
  /** After a warning, the server still works. */
  severity: "problem" | "warning";
  what: string;
  remedy: string;
  place?: string;
}

type Grouped = Omit<Trouble, "place"> & { count: number; places: string[] };

/** One entry for each cause, however many batches have it, and problems first. */
export function grouped(troubles: readonly Trouble[]): Grouped[] {
  const groups = new Map<string, Grouped>();
  for (const { place, ...cause } of troubles) {
    const group = groups.get(cause.what) ?? { ...cause, count: 0, places: [] };
    groups.set(cause.what, group);
    if (++group.count <= PLACES_NAMED && place !== undefined) group.places.push(place);
  }
  return [...groups.values()].sort((x, y) => x.severity.localeCompare(y.severity));
}
