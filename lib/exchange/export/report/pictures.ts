import { isTiebreakError } from "../../../contract/error.ts";
import type { ImageRef } from "../../../contract/rows.ts";
import type { Locations } from "../../../folder/search/locator.ts";
import { embeddedPicture } from "../../../images/embedded.ts";
import { html, type Markup } from "./html.ts";

const SIDES = { large: 1400, card: 560, small: 112 };

/** A report's pictures. Each is encoded once for each size, and one at a time, so that reviewers keep their share. */
export class Pictures {
  readonly #urls = new Map<string, string | null>();

  constructor(private readonly locations: Locations) {}

  async of({ sha256, file }: ImageRef, size: keyof typeof SIDES): Promise<Markup> {
    const key = `${sha256} ${size}`;
    if (!this.#urls.has(key)) this.#urls.set(key, await this.#encode(sha256, SIDES[size]));
    const url = this.#urls.get(key);
    // A small picture always has its name beside it.
    const picture = url ? html`<img src="${url}" alt="${size === "small" ? "" : `Picture: ${file}`}" />` : "No picture";
    return html`<span class="picture ${size}">${picture}</span>`;
  }

  async #encode(sha256: string, side: number): Promise<string | null> {
    const image =
      this.locations.found.get(sha256) ?? this.locations.references.find((other) => other.sha256 === sha256);
    try {
      return image ? await embeddedPicture(image.path, side) : null;
    } catch (error) {
      if (isTiebreakError(error)) return null;
      throw error;
    }
  }
}
