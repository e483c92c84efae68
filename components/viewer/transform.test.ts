import fc from "fast-check";
import { expect, test } from "vitest";
import { shouldStack } from "./panes";
import { FIT, imageScales, nextActualSize, pan, placeImages, zoomBy, zoomStep, zoomTo } from "./transform";

const size = (width, height) => ({ width, height });
const scene = (images, wholeFactors = false) => ({ images, pane: size(700, 600), wholeFactors });
const sizes = (least, most) =>
  fc.record({ width: fc.integer({ min: least, max: most }), height: fc.integer({ min: least, max: most }) });

/** The share of an image that lies at a point of the pane, measured from the pane's middle. */
const shareAt = ({ pane }, place, { x, y } = { x: 0, y: 0 }) => [
  (pane.width / 2 + x - place.x) / place.width,
  (pane.height / 2 + y - place.y) / place.height,
];

test("fit shows all of every image, and touches the pane's edge", () => {
  fc.assert(
    fc.property(fc.array(sizes(1, 16_000), { minLength: 1, maxLength: 3 }), (images) => {
      const places = placeImages(scene(images), FIT);
      expect(places.every(({ x, y, width, height }) => x >= 0 && y >= 0 && x + width <= 700 && y + height <= 600)).toBe(
        true,
      );
      expect(places.some(({ width, height }) => width === 700 || height === 600)).toBe(true);
    }),
  );
});

test("images of any size and shape keep the same region in the middle", () => {
  const offset = fc.integer({ min: -9000, max: 9000 });
  fc.assert(
    fc.property(sizes(500, 4000), sizes(500, 4000), offset, offset, (first, second, x, y) => {
      const both = scene([first, second]);
      const [one, other] = placeImages(both, pan(both, zoomTo(both, FIT, 8), { x, y })).map((place) =>
        shareAt(both, place),
      );
      expect(Math.hypot(one[0] - other[0], one[1] - other[1])).toBeLessThan(0.001);
    }),
  );
});

test("the point under the cursor stays there", () => {
  const one = scene([size(3000, 3000)]);
  const cursor = { x: 200, y: -130 };
  const start = zoomTo(one, FIT, 0.5);
  const [before, after] = [start, zoomBy(one, start, 3, cursor)].map((at) =>
    shareAt(one, placeImages(one, at)[0], cursor),
  );
  expect(after).toEqual(before.map((share) => expect.closeTo(share, 3)));
});

test("a drag past the edge stops there, and comes back at once", () => {
  const one = scene([size(1000, 1000)]);
  const far = pan(one, zoomTo(one, FIT, 2), { x: 50_000, y: 0 });
  expect(placeImages(one, far)[0].x).toBe(0);
  expect(placeImages(one, pan(one, far, { x: -10, y: 0 }))[0].x).toBe(-10);
});

test("1:1 visits each image's own pixels, and then fits", () => {
  const both = scene([size(500, 500), size(2000, 2000)]);
  const large = nextActualSize(both, FIT);
  const small = nextActualSize(both, large);
  expect([imageScales(both, large), imageScales(both, small)]).toEqual([
    [4, 1],
    [1, 0.25],
  ]);
  expect(nextActualSize(both, small)).toBe(FIT);
});

test("zooming out ends at fit", () => {
  const one = scene([size(2000, 2000)]);
  const closer = zoomStep(one, FIT, 1);
  expect(closer.scale).toBe(0.5);
  expect(zoomStep(one, closer, -1)).toBe(FIT);
  expect(zoomStep(one, FIT, -1)).toBe(FIT);
  expect(zoomBy(one, closer, 0.01, { x: 0, y: 0 })).toBe(FIT);
});

test("sprites are only ever enlarged by whole factors", () => {
  fc.assert(
    fc.property(sizes(1, 200), sizes(1, 200), fc.double({ min: 1, max: 5, noNaN: true }), (first, second, factor) => {
      const both = scene([first, second], true);
      for (const transform of [FIT, zoomBy(both, FIT, factor, { x: 0, y: 0 }), zoomStep(both, FIT, 1)]) {
        expect(imageScales(both, transform).every(Number.isInteger)).toBe(true);
      }
    }),
  );
});

test("images are stacked where that shows them larger", () => {
  const [desktop, phone] = [size(1440, 700), size(360, 500)];
  const twice = (image) => [image, image];
  expect(shouldStack(desktop, twice(size(1024, 1024)))).toBe(false);
  expect(shouldStack(desktop, twice(size(4000, 800)))).toBe(true);
  expect(shouldStack(phone, twice(size(1024, 768)))).toBe(true);
  expect(shouldStack(phone, twice(size(500, 2000)))).toBe(false);
});
