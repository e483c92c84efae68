export const RENDITION_SIZES = ["thumb", "preview", "view", "full", "original"] as const;
export type RenditionSize = (typeof RENDITION_SIZES)[number];

/** The longest side of each size, in pixels. That of `original` holds only where the file has to be converted. */
export const SIDES: Record<RenditionSize, number> = {
  thumb: 480,
  preview: 1024,
  view: 2048,
  full: Infinity,
  original: 2048,
};

export const ENCODINGS = ["png", "webp", "gif", "jpeg", "avif"] as const;
export type Encoding = (typeof ENCODINGS)[number];
