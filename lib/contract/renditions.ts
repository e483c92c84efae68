export const RENDITION_SIZES = ["thumb", "preview", "view", "full"] as const;

export type RenditionSize = (typeof RENDITION_SIZES)[number];

/** The longest side of each size, in pixels. */
export const SIDES: Record<RenditionSize, number> = { thumb: 480, preview: 1024, view: 2048, full: Infinity };
