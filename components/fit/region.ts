import type { Box } from "@/lib/contract/box";

export interface Point {
  x: number;
  y: number;
}

export const MIDDLE: Box = { x: 0.35, y: 0.35, width: 0.3, height: 0.3 };

const STEP = 0.02;
const SMALLEST = 0.01;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -STEP, y: 0 },
  ArrowRight: { x: STEP, y: 0 },
  ArrowUp: { x: 0, y: -STEP },
  ArrowDown: { x: 0, y: STEP },
};

function within(share: number, least: number, most: number): number {
  return Number(Math.min(most, Math.max(least, share)).toFixed(3));
}

/** The nearest box that lies in the image and is not empty. */
function contained({ x, y, width, height }: Box): Box {
  const [left, top] = [within(x, 0, 1 - SMALLEST), within(y, 0, 1 - SMALLEST)];
  return { x: left, y: top, width: within(width, SMALLEST, 1 - left), height: within(height, SMALLEST, 1 - top) };
}

/** A click in which the hand trembled must not shrink the box to a speck. */
export function isDrag(start: Point, end: Point): boolean {
  return Math.hypot(end.x - start.x, end.y - start.y) >= SMALLEST;
}

export function boxBetween(start: Point, end: Point): Box {
  const [x, y] = [within(end.x, 0, 1), within(end.y, 0, 1)];
  return contained({
    x: Math.min(start.x, x),
    y: Math.min(start.y, y),
    width: Math.abs(x - start.x),
    height: Math.abs(y - start.y),
  });
}

/** An arrow key moves the box, or resizes it. Null for any other key. */
export function nudged(box: Box, key: string, resizes: boolean): Box | null {
  const step = ARROWS[key];
  if (!step) return null;
  if (resizes) return contained({ ...box, width: box.width + step.x, height: box.height + step.y });
  return { ...box, x: within(box.x + step.x, 0, 1 - box.width), y: within(box.y + step.y, 0, 1 - box.height) };
}

export function boxStyle({ x, y, width, height }: Box): Record<string, string> {
  return { left: `${100 * x}%`, top: `${100 * y}%`, width: `${100 * width}%`, height: `${100 * height}%` };
}
