import fc from "fast-check";
import { expect, test } from "vitest";
import { likelyMatch } from "./line-up";
import { isTooSmall, shouldStack } from "./panes";
import { FIT, imageScales, nextActualSize, pan, placeImages, zoomBy, zoomStep, zoomTo } from "./transform";

const size = (width, height) => ({ width, height });
const scene = (images, wholeFactors = false) => ({
  images,
  match: likelyMatch(images, wholeFactors),
  pane: size(700, 600),
  wholeFactors,
});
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

test("images of one shape keep the same region in the middle, whatever their size", () => {
  const offset = fc.integer({ min: -9000, max: 9000 });
  fc.assert(
    fc.property(sizes(500, 2000), fc.integer({ min: 2, max: 4 }), offset, offset, (first, times, x, y) => {
      const both = scene([first, size(first.width * times, first.height * times)]);
      const [one, other] = placeImages(both, pan(both, zoomTo(both, FIT, 8), { x, y }));
      expect(one).toEqual(other);
    }),
  );
});

test.each([
  [720, 1024],
  [2000, 3600],
])("pages of %i and %i rows share a scale and their top edge", (short, long) => {
  const both = scene([size(1280, short), size(1280, long)]);
  for (const transform of [FIT, pan(both, zoomTo(both, FIT, 2), { x: 90, y: 400 })]) {
    const [one, other] = placeImages(both, transform);
    expect({ ...one, height: 0 }).toEqual({ ...other, height: 0 });
  }
});

test("sprites share a factor, and a grid", () => {
  const both = scene([size(33, 32), size(48, 48)], true);
  const [one, other] = placeImages(both, FIT);
  expect(imageScales(both, FIT)).toEqual([12, 12]);
  expect([one.x - other.x, one.y - other.y]).toEqual([7 * 12, 8 * 12]);
});

test("a nudge moves one image by its own pixels", () => {
  const both = { ...scene([size(100, 100), size(100, 100)]), nudges: { 1: { x: 2, y: -1 } } };
  const [one, other] = placeImages(both, FIT);
  expect([other.x - one.x, other.y - one.y]).toEqual([12, -6]);
});

test("the spot under the pointer stays there, whatever the image's shape", () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(sizes(200, 5000), share, share, (image, across, down) => {
      const one = scene([image]);
      const [start] = placeImages(one, FIT);
      const cursor = { x: (across - 0.5) * start.width, y: (down - 0.5) * start.height };
      let transform = FIT;
      for (const factor of [1.2, 1.5, 2]) {
        transform = zoomBy(one, transform, factor, cursor);
        const [place] = placeImages(one, transform);
        const [x, y] = shareAt(one, place, cursor);
        expect(Math.hypot((x - across) * place.width, (y - down) * place.height)).toBeLessThan(3);
      }
    }),
  );
});

test("a drag past the edge stops there, and comes back at once", () => {
  const one = scene([size(1000, 1000)]);
  const far = pan(one, zoomTo(one, FIT, 2), { x: 50_000, y: 0 });
  expect(placeImages(one, far)[0].x).toBe(50);
  expect(placeImages(one, pan(one, far, { x: -10, y: 0 }))[0].x).toBe(40);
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
  const twice = (image) => scene([image, image]);
  expect(shouldStack(desktop, twice(size(1024, 1024)))).toBe(false);
  expect(shouldStack(desktop, twice(size(4000, 800)))).toBe(true);
  expect(shouldStack(phone, twice(size(1024, 768)))).toBe(true);
  expect(shouldStack(phone, twice(size(500, 2000)))).toBe(false);
});

test("images under 100 px are too small to judge, but a long strip is not", () => {
  expect(isTooSmall(size(170, 85), scene([size(1024, 1024)]))).toBe(true);
  expect(isTooSmall(size(170, 150), scene([size(1024, 1024)]))).toBe(false);
  expect(isTooSmall(size(360, 150), scene([size(4000, 100)]))).toBe(false);
});
