import { useState } from "react";
import { isTooSmall, shouldStack, splitStage } from "./panes";
import { BACKDROPS, forNewImages, INITIAL_SETTINGS, overlaid, type Settings } from "./settings";
import { FIT, imageScales, nextActualSize, pan, zoomBy, zoomStep } from "./transform";
import { likelyMatch, type Point, type Rect } from "./line-up";
import type { Scene, Transform } from "./transform";
import type { Gestures } from "./use-gestures";
import type { ViewerImage } from "./use-pictures";
import type { StageSize } from "./use-stage-size";

type Switch = "held" | "amplified" | "keepZoom" | "greyscale" | "mirror" | "nudging";

/** The settings, what follows from them on this stage, and every way to change them. */
export interface View extends Settings {
  scene: Scene;
  density: number;
  panes: Rect[];
  /** Whether the side-by-side view is a column. */
  stacked: boolean;
  pair: [number, number];
  scales: number[];
  /** The stage leaves so little room that the images cannot be judged. */
  tooSmall: boolean;
  change: (changes: Partial<Settings>) => void;
  toggle: (name: Switch) => void;
  nextBackdrop: () => void;
  nextPairing: () => void;
  step: (direction: 1 | -1) => void;
  actualSize: () => void;
  switchMatch: () => void;
  /** A step of the pan keys, which is one pixel of an image that is being nudged. */
  shift: (direction: Point) => void;
  gestures: Gestures;
}

const PAN_STEP = 80;

export function useView(images: readonly ViewerImage[], stage: StageSize, wholeFactors: boolean): View {
  const [settings, setSettings] = useState(INITIAL_SETTINGS);
  const identity = images.map(({ url }) => url).join();
  const [seen, setSeen] = useState(identity);
  if (seen !== identity) {
    setSeen(identity);
    setSettings(forNewImages);
  }

  const pair = overlaid(images.length, settings.pairing);
  const isSeveral = images.length > 1;
  const mode = isSeveral ? settings.mode : "side";
  const nudging = isSeveral && settings.nudging;
  const lineUp = { images, match: settings.match ?? likelyMatch(images, wholeFactors) };

  const { density } = stage;
  const stacked = shouldStack(stage, lineUp);
  const panes = splitStage(stage, mode === "side" ? Math.max(1, images.length) : 1, stacked);
  const pane = { width: panes[0]!.width * density, height: panes[0]!.height * density };
  const scene = { ...lineUp, pane, wholeFactors, nudges: settings.nudges };
  const scales = imageScales(scene, settings.transform);

  const change = (changes: Partial<Settings>): void => setSettings((old) => ({ ...old, ...changes }));
  const move = (to: (transform: Transform) => Transform): void => {
    if (images.length > 0) setSettings((old) => ({ ...old, transform: to(old.transform) }));
  };
  const toScene = ({ x, y }: Point): Point => ({ x: (settings.mirror ? -x : x) * density, y: y * density });

  function nudge(by: Point): void {
    setSettings((old) => {
      const { x = 0, y = 0 } = old.nudges[pair[1]] ?? {};
      return { ...old, nudges: { ...old.nudges, [pair[1]]: { x: x + by.x, y: y + by.y } } };
    });
  }

  function drag(offset: Point): void {
    const { x, y } = toScene(offset);
    if (nudging) nudge({ x: x / scales[pair[1]]!, y: y / scales[pair[1]]! });
    else move((old) => pan(scene, old, { x, y }));
  }

  /** A point of the stage, from the middle of the pane nearest to it. */
  function anchor(at: Point): Point {
    const offsets = panes.map(({ x, y, width, height }) => ({ x: at.x - x - width / 2, y: at.y - y - height / 2 }));
    return toScene(offsets.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y))[0]!);
  }

  return {
    ...settings,
    mode,
    scene,
    density,
    panes,
    stacked,
    pair,
    nudging,
    scales,
    tooSmall: images.length > 0 && isTooSmall(panes[0]!, lineUp),
    change,
    toggle: (name) => setSettings((old) => ({ ...old, [name]: !old[name] })),
    nextBackdrop: () => change({ backdrop: BACKDROPS[(BACKDROPS.indexOf(settings.backdrop) + 1) % BACKDROPS.length] }),
    nextPairing: () => change({ pairing: settings.pairing + 1 }),
    step: (direction) => move((old) => zoomStep(scene, old, direction)),
    actualSize: () => move((old) => nextActualSize(scene, old)),
    switchMatch: () => change({ match: lineUp.match === "size" ? "pixels" : "size", nudges: {} }),
    shift: ({ x, y }) =>
      nudging ? nudge({ x: settings.mirror ? -x : x, y }) : drag({ x: -x * PAN_STEP, y: -y * PAN_STEP }),
    gestures: {
      drag,
      zoom: (factor, at) => move((old) => zoomBy(scene, old, factor, anchor(at))),
      toggleZoom: (at) => move((old) => (old.scale === null ? closerLook(scene, anchor(at)) : FIT)),
    },
  };
}

/** True 1:1, or twice the size where that would hardly enlarge. */
function closerLook(scene: Scene, anchor: Point): Transform {
  const actual = nextActualSize(scene, FIT, anchor);
  const doubled = zoomBy(scene, FIT, 2, anchor);
  return actual.scale! >= doubled.scale! ? actual : doubled;
}
