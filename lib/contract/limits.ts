const MEBIBYTE = 1024 * 1024;

/** Every stated limit. docs/limits.md explains them to users. */
export const LIMITS = {
  pixelsPerImage: 16_384 * 16_384,
  bytesPerImage: 512 * MEBIBYTE,
  /** The cache of renditions; those unused the longest go first. */
  bytesOfRenditions: 4096 * MEBIBYTE,
  bytesPerLine: MEBIBYTE,
  bytesPerVerdict: 64 * MEBIBYTE,
  bytesPerRequest: MEBIBYTE,
  jsonDepth: 100,
  noteLength: 4000,
  /** The hard fails of an image, and the steps of a composition. */
  listLength: 100,
} as const;
