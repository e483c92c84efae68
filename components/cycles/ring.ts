/** In percent of the graph's side. */
export interface Point {
  x: number;
  y: number;
}

const MARGIN = 2;
const ARROW_GAP = 1.5;

/** Square thumbnails on a circle, clockwise from the top, as large as leaves room for arrows between them. */
export function ringOf(count: number): { side: number; centres: Point[] } {
  const side = Math.min(30, 135 / count);
  const radius = 50 - side / 2 - MARGIN;
  const angles = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
  // An odd ring has no image at the bottom, and would sit too high.
  const drop = (radius * (1 + Math.min(...angles.map(Math.cos)))) / 2;
  return {
    side,
    centres: angles.map((at) => ({ x: 50 + radius * Math.sin(at), y: 50 + drop - radius * Math.cos(at) })),
  };
}

/** The part of the line between two centres that lies outside both thumbnails. */
export function arrowBetween(from: Point, to: Point, side: number): Record<"x1" | "y1" | "x2" | "y2", number> {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const inside = (side / 2 + ARROW_GAP) / Math.max(Math.abs(dx), Math.abs(dy));
  return { x1: from.x + dx * inside, y1: from.y + dy * inside, x2: to.x - dx * inside, y2: to.y - dy * inside };
}
