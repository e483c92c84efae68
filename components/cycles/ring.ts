/** In percent of the graph's side. */
interface Point {
  x: number;
  y: number;
}

/** From the middle to the outer edge of the thumbnails. */
const REACH = 48;
const LARGEST_SIDE = 30;
const ROOM_FOR_ARROW = 11;
const ARROW_GAP = 1.5;

/** Two equal squares touch when this equals their side. */
function squareDistance(from: Point, to: Point): number {
  return Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
}

/** Square thumbnails on a circle, clockwise from the top, as large as leaves room for arrows between them. */
export function ringOf(count: number): { side: number; centres: Point[] } {
  const angles = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
  const unit = angles.map((angle) => ({ x: Math.sin(angle), y: -Math.cos(angle) }));
  const nearest = Math.min(...unit.map((point, index) => squareDistance(point, unit[(index + 1) % count]!)));
  // Solves nearest × radius = side + ROOM_FOR_ARROW.
  const side = Math.min(LARGEST_SIDE, (nearest * REACH - ROOM_FOR_ARROW) / (1 + nearest / 2));
  const radius = REACH - side / 2;
  // An odd ring has no image at the bottom, and would sit too high.
  const drop = (1 - Math.max(...unit.map(({ y }) => y))) / 2;
  return { side, centres: unit.map(({ x, y }) => ({ x: 50 + radius * x, y: 50 + radius * (y + drop) })) };
}

/** The part of the line between two centres that lies outside both thumbnails. */
export function arrowBetween(from: Point, to: Point, side: number): Record<"x1" | "y1" | "x2" | "y2", number> {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const inside = (side / 2 + ARROW_GAP) / squareDistance(from, to);
  return { x1: from.x + dx * inside, y1: from.y + dy * inside, x2: to.x - dx * inside, y2: to.y - dy * inside };
}
