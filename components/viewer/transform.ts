// The one zoom and pan that all panes share. Lengths are device pixels, so that a scale of 1 is true 1:1.

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point, Size {}

export interface Scene {
  images: readonly Size[];
  pane: Size;
  /** Enlarge by whole factors only, so that all of a sprite's pixels come out the same size. */
  wholeFactors: boolean;
}

export interface Transform {
  /** Of the largest image, or null to fit the pane. Smaller images are enlarged to match. */
  scale: number | null;
  /** What lies at the middle of each pane, as a share of its image's width and height. */
  centre: Point;
}

export const FIT: Transform = { scale: null, centre: { x: 0.5, y: 0.5 } };

const STEPS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 32, 64, 128, 256];
const EPSILON = 1e-6;

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
const longSide = ({ width, height }: Size): number => Math.max(width, height);

/** What brings each image's long side to that of the largest, so that none wins by its size. */
function weights(images: readonly Size[]): number[] {
  const longest = Math.max(...images.map(longSide));
  return images.map((image) => longest / longSide(image));
}

/** The smallest box that holds every image at a scale of 1. */
function frame(images: readonly Size[]): Size {
  const factors = weights(images);
  return {
    width: Math.max(...images.map(({ width }, index) => width * factors[index]!)),
    height: Math.max(...images.map(({ height }, index) => height * factors[index]!)),
  };
}

export function fitScale({ images, pane }: Pick<Scene, "images" | "pane">): number {
  const { width, height } = frame(images);
  return Math.min(pane.width / width, pane.height / height);
}

function snap(scene: Scene, scale: number): number {
  return scene.wholeFactors && scale >= 1 ? Math.floor(scale + EPSILON) : scale;
}

function drawnScale(scene: Scene, transform: Transform): number {
  return snap(scene, transform.scale ?? fitScale(scene));
}

/** Device pixels per pixel of each image. */
export function imageScales(scene: Scene, transform: Transform): number[] {
  return weights(scene.images).map((weight) => snap(scene, weight * drawnScale(scene, transform)));
}

function drawnFrame(scene: Scene, transform: Transform): Size {
  const { width, height } = frame(scene.images);
  const scale = drawnScale(scene, transform);
  return { width: width * scale, height: height * scale };
}

/** The centre, moved as little as keeps the pane filled. */
function boundedCentre(scene: Scene, transform: Transform): Point {
  const drawn = drawnFrame(scene, transform);
  const bound = (share: number, side: keyof Size): number => {
    const half = Math.min(0.5, scene.pane[side] / drawn[side] / 2);
    return clamp(share, half, 1 - half);
  };
  return { x: bound(transform.centre.x, "width"), y: bound(transform.centre.y, "height") };
}

/** Where each image lies in its pane, on whole device pixels. */
export function placeImages(scene: Scene, transform: Transform): Rect[] {
  const centre = boundedCentre(scene, transform);
  return imageScales(scene, transform).map((scale, index) => {
    const width = Math.round(scene.images[index]!.width * scale);
    const height = Math.round(scene.images[index]!.height * scale);
    const x = Math.round(scene.pane.width / 2 - centre.x * width);
    return { x, y: Math.round(scene.pane.height / 2 - centre.y * height), width, height };
  });
}

/** Moves the images by `offset`. */
export function pan(scene: Scene, transform: Transform, offset: Point): Transform {
  const { x, y } = boundedCentre(scene, transform);
  const { width, height } = drawnFrame(scene, transform);
  return { ...transform, centre: { x: x - offset.x / width, y: y - offset.y / height } };
}

/** Zooms while the point at `anchor`, measured from the pane's middle, stays where it is. */
export function zoomTo(scene: Scene, transform: Transform, scale: number, anchor: Point = { x: 0, y: 0 }): Transform {
  const { x, y } = boundedCentre(scene, transform);
  const before = drawnFrame(scene, transform);
  const after = drawnFrame(scene, { ...transform, scale });
  const centre = {
    x: x + anchor.x / before.width - anchor.x / after.width,
    y: y + anchor.y / before.height - anchor.y / after.height,
  };
  return { scale, centre };
}

const largestScale = (scene: Scene): number => Math.max(32, 4 * fitScale(scene));

/** Zooms freely, as a wheel or a pinch does. Going out, it stops at fit. */
export function zoomBy(scene: Scene, transform: Transform, factor: number, anchor: Point): Transform {
  const fit = fitScale(scene);
  const current = transform.scale ?? fit;
  if (current >= fit && current * factor <= fit) return FIT;
  return zoomTo(scene, transform, clamp(current * factor, Math.min(fit, current), largestScale(scene)), anchor);
}

/** Zooms to the next power of two, or to fit if that comes first. */
export function zoomStep(scene: Scene, transform: Transform, direction: 1 | -1): Transform {
  const fit = snap(scene, fitScale(scene));
  const current = drawnScale(scene, transform);
  const steps = [fit, ...STEPS.filter((step) => step >= Math.min(fit, 1) && step <= largestScale(scene))];
  const next = steps
    .filter((step) => (step - current) * direction > EPSILON)
    .sort((a, b) => (a - b) * direction)
    .at(0);
  if (next === undefined) return transform;
  return next === fit ? FIT : zoomTo(scene, transform, next);
}

/** Steps from true 1:1 of the largest image to that of each smaller one, and then back to fit. */
export function nextActualSize(scene: Scene, transform: Transform, anchor?: Point): Transform {
  const scales = [...new Set(weights(scene.images).map((weight) => 1 / weight))].sort((a, b) => b - a);
  const next = scales[scales.indexOf(transform.scale ?? NaN) + 1];
  return next === undefined ? FIT : zoomTo(scene, transform, next, anchor);
}
