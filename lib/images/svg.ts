import { SIDES } from "../contract/renditions.ts";

/** A drawing has no pixels of its own, so a small one is drawn as large as a screen shows it. */
export const LEAST_SVG_SIDE = SIDES.preview;

export function isSvg(bytes: Buffer): boolean {
  return /^\s*</.test(bytes.toString("utf8", 0, 1024));
}

/** The XML parser takes no text over 10 MB, such as an embedded picture. Its limits stay on where entities could swell. */
export function mayHoldLongText(bytes: Buffer): boolean {
  return isSvg(bytes) && !bytes.includes(0) && !bytes.includes("<!ENTITY");
}
