import { expect, test } from "vitest";
import { firstSize } from "./first-size";

const square = (side) => ({ width: side, height: side });
const LAPTOP = { width: 1440, height: 900 };

test.for([
  ["large images on a plain screen", [square(2048), square(4000)], 1, "preview"],
  ["the same on a dense screen", [square(2048), square(4000)], 2, "view"],
  ["images that a preview would not shrink", [square(1024), square(16)], 1, "view"],
  ["panoramas, which are stacked at full width", Array(2).fill({ width: 6000, height: 1000 }), 1, "view"],
])("%s", ([, images, density, size]) => {
  expect(firstSize(images, LAPTOP, density)).toBe(size);
});
