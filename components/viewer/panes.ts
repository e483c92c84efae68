import { frameOf, type LineUp, type Rect, type Size } from "./line-up";
import { fitScale } from "./transform";

// In CSS pixels, like everything here.
const GAP = 12;
export const CAPTION_HEIGHT = 32;

/** Left and right are the easier to answer for, so stacking must show the images this much larger. */
const STACKING_GAIN = 1.15;

/** Below this long side, or in a lower pane, no flaw can be seen. */
const LEAST = { side: 100, paneHeight: 80 };

/** `count` equal panes in a row or a column, each with room for its caption below. */
export function splitStage(stage: Size, count: number, stacked: boolean): Rect[] {
  const [columns, rows] = stacked ? [1, count] : [count, 1];
  const width = Math.max(1, Math.floor((stage.width - GAP * (columns + 1)) / columns));
  const height = Math.max(1, Math.floor((stage.height - GAP) / rows) - CAPTION_HEIGHT);
  return Array.from({ length: count }, (_, index) => ({
    x: GAP + (stacked ? 0 : index * (width + GAP)),
    y: GAP + (stacked ? index * (height + CAPTION_HEIGHT) : 0),
    width,
    height,
  }));
}

export function shouldStack(stage: Size, lineUp: LineUp): boolean {
  const { images } = lineUp;
  if (images.length < 2) return false;
  const fit = (stacked: boolean): number =>
    fitScale({ ...lineUp, pane: splitStage(stage, images.length, stacked)[0]! });
  return fit(true) > STACKING_GAIN * fit(false);
}

export function isTooSmall(pane: Size, lineUp: LineUp): boolean {
  const { width, height } = frameOf(lineUp);
  return Math.max(width, height) * fitScale({ ...lineUp, pane }) < LEAST.side || pane.height < LEAST.paneHeight;
}

/** What to call each of two or three images by its place. */
export function positionNames(count: number, stacked: boolean): string[] {
  const [first, last] = stacked ? (["Top", "Bottom"] as const) : (["Left", "Right"] as const);
  if (count === 1) return ["Image"];
  return count === 3 ? [first, "Middle", last] : [first, last];
}
