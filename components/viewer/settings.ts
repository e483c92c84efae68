import type { Match, Point } from "./line-up";
import { FIT, type Transform } from "./transform";

export type Mode = "side" | "flicker" | "wipe" | "difference";

export const BACKDROPS = ["checks", "white", "grey", "black"] as const;

/** How the images are being looked at. */
export interface Settings {
  mode: Mode;
  transform: Transform;
  /** Null for the likely one. */
  match: Match | null;
  /** Dragging and the pan keys move one image against the other. */
  nudging: boolean;
  nudges: Partial<Record<number, Point>>;
  /** Counts through the ways to pick two of three images. */
  pairing: number;
  /** The flicker key is down. */
  held: boolean;
  /** The wipe's place, from 0 to 1. */
  wipe: number;
  amplified: boolean;
  keepZoom: boolean;
  greyscale: boolean;
  mirror: boolean;
  backdrop: (typeof BACKDROPS)[number];
}

export const INITIAL_SETTINGS: Settings = {
  mode: "side",
  transform: FIT,
  match: null,
  nudging: false,
  nudges: {},
  pairing: 0,
  held: false,
  wipe: 0.5,
  amplified: false,
  keepZoom: false,
  greyscale: false,
  mirror: false,
  backdrop: "checks",
};

/** New images always start side by side: in any other view one of them could be judged unseen. */
export function forNewImages(settings: Settings): Settings {
  const { amplified, keepZoom, greyscale, mirror, backdrop } = settings;
  const transform = keepZoom ? settings.transform : FIT;
  return { ...INITIAL_SETTINGS, amplified, keepZoom, greyscale, mirror, backdrop, transform };
}

/** The two images that flicker, wipe and difference lay over each other. */
export function overlaid(count: number, pairing: number): [number, number] {
  const first = count > 2 ? pairing % count : 0;
  return first + 1 < count ? [first, first + 1] : [0, first];
}
