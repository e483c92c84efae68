import type { Journal } from "../../contract/journal/journal.ts";
import type { ImageRef } from "../../contract/rows.ts";
import type { Locations } from "../search/locator.ts";

/** What a verdict is projected from. */
export interface ProjectionSource {
  journal: Journal;
  locations: Locations;
  /** The images that are in the folder and not retired, by name. */
  images: ImageRef[];
}
