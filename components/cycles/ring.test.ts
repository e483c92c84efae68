import { expect, test } from "vitest";
import { arrowBetween, ringOf } from "./ring";

test.each([3, 4, 5, 6, 7, 8, 9, 10])(
  "a ring of %i stays inside the graph, with arrows long enough to read",
  (count) => {
    const { side, centres } = ringOf(count);
    expect(side).toBeGreaterThan(9);
    centres.forEach((from, index) => {
      expect(Math.max(Math.abs(from.x - 50), Math.abs(from.y - 50)) + side / 2).toBeLessThan(50);
      const to = centres[(index + 1) % count];
      const { x1, y1, x2, y2 } = arrowBetween(from, to, side);
      const length =
        ((x2 - x1) * (to.x - from.x) + (y2 - y1) * (to.y - from.y)) / Math.hypot(to.x - from.x, to.y - from.y);
      expect(length).toBeGreaterThan(7);
    });
  },
);
