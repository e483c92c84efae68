import { sha256 } from "../../contract/digest.ts";
import { itemsOf, type Item, type JsonObject } from "../../contract/verdict.ts";
import type { Locations } from "../search/locator.ts";

/** An item with neither a hash nor a file gets a stand-in, so that it can still be retired. */
export function hashOfItem(item: Item, locations: Locations): string {
  return item.sha256 || (locations.hashes.get(item.file) ?? sha256(`missing:${item.file}`));
}

/** Translates between the ids of a verdict's items and their hashes. */
export class Letters {
  readonly #hashes = new Map<unknown, string>();
  /** The first item with each hash. */
  readonly items = new Map<string, Item>();

  constructor(verdict: JsonObject, locations: Locations) {
    for (const item of itemsOf(verdict)) {
      const hash = hashOfItem(item, locations);
      this.#hashes.set(item.id, hash);
      if (!this.items.has(hash)) this.items.set(hash, item);
    }
  }

  of(image: string): string | undefined {
    return this.items.get(image)?.id;
  }

  imageOf(id: unknown): string | undefined {
    return this.#hashes.get(id);
  }
}
