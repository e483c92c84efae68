// The one zoom and pan that all panes share. Lengths are device pixels, so that a scale of 1 is true 1:1.
import { frameOf, shareTopEdge, weights, type LineUp, type Point, type Rect, type Size } from "./line-up";

export interface Scene extends LineUp {
  pane: Size;
  /** Enlarge by whole factors only, so that all of a sprite's pixels come out the same size. */
  wholeFactors: boolean;
  /** How far the reviewer has moved each image, in its own pixels. */
  nudges?: Partial<Record<number, Point>>;
}

export interface Transform {
  /** Of the frame, or null to fit the pane. */
  scale: number | null;
  /** What lies at the middle of each pane, as a share of the frame's width and height. */
  centre: Point;
}

export const FIT: Transform = { scale: null, centre: { x: 0.5, y: 0.5 } };

const STEPS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 32, 64, 128, 256];
const EPSILON = 1e-6;

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export function fitScale({ pane, ...lineUp }: LineUp & { pane: Size }): number {
  const { width, height } = frameOf(lineUp);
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
  return weights(scene).map((weight) => snap(scene, weight * drawnScale(scene, transform)));
}

function drawnFrame(scene: Scene, transform: Transform): Size {
  const { width, height } = frameOf(scene);
  const scale = drawnScale(scene, transform);
  return { width: width * scale, height: height * scale };
}

/**
 * The centre, moved as little as keeps the images over the place that they have when they fit. Keeping the whole pane
 * filled would pull the spot from under the pointer during a zoom.
 */
function boundedCentre(scene: Scene, transform: Transform): Point {
  const [drawn, fitted] = [drawnFrame(scene, transform), drawnFrame(scene, FIT)];
  const bound = (share: number, side: keyof Size): number => {
    const half = Math.min(0.5, fitted[side] / drawn[side] / 2);
    return clamp(share, half, 1 - half);
  };
  return { x: bound(transform.centre.x, "width"), y: bound(transform.centre.y, "height") };
}

/** Where each image lies in its pane, on whole device pixels. */
export function placeImages(scene: Scene, transform: Transform): Rect[] {
  const [centre, frame, lineUp] = [boundedCentre(scene, transform), drawnFrame(scene, transform), frameOf(scene)];
  const left = Math.round(scene.pane.width / 2 - centre.x * frame.width);
  const top = Math.round(scene.pane.height / 2 - centre.y * frame.height);
  const factors = weights(scene);
  return imageScales(scene, transform).map((scale, index) => {
    const { width, height } = scene.images[index]!;
    const nudge = scene.nudges?.[index] ?? { x: 0, y: 0 };
    // In whole pixels of the image, so that the pixels of two images lie on one grid.
    const inset = (side: keyof Size, length: number): number =>
      Math.floor((lineUp[side] / factors[index]! - length) / 2 + EPSILON);
    const x = inset("width", width) + Math.round(nudge.x);
    const y = (shareTopEdge(scene) ? 0 : inset("height", height)) + Math.round(nudge.y);
    const drawn = (length: number): number => Math.round(length * scale);
    return { x: left + drawn(x), y: top + drawn(y), width: drawn(width), height: drawn(height) };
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
  const scales = [...new Set(weights(scene).map((weight) => 1 / weight))].sort((a, b) => b - a);
  const next = scales[scales.indexOf(transform.scale ?? NaN) + 1];
  return next === undefined ? FIT : zoomTo(scene, transform, next, anchor);
}
