import { useState } from "react";
import { shouldStack, splitStage } from "./panes";
import { BACKDROPS, forNewImages, INITIAL_SETTINGS, overlaid, type Mode, type Settings } from "./settings";
import { FIT, imageScales, nextActualSize, pan, zoomBy, zoomStep } from "./transform";
import type { Point, Rect, Scene, Transform } from "./transform";
import type { Gestures } from "./use-gestures";
import type { ViewerImage } from "./use-pictures";
import type { StageSize } from "./use-stage-size";

type Switch = "held" | "amplified" | "keepZoom" | "greyscale" | "mirror";

/** The settings, what follows from them on this stage, and every way to change them. */
export interface View extends Settings {
  scene: Scene;
  density: number;
  panes: Rect[];
  /** Whether the side-by-side view is a column. */
  stacked: boolean;
  pair: [number, number];
  scales: number[];
  offers: (mode: Mode) => boolean;
  change: (changes: Partial<Settings>) => void;
  toggle: (name: Switch) => void;
  nextBackdrop: () => void;
  nextPairing: () => void;
  step: (direction: 1 | -1) => void;
  actualSize: () => void;
  gestures: Gestures;
}

export function useView(images: readonly ViewerImage[], stage: StageSize, wholeFactors: boolean): View {
  const [settings, setSettings] = useState(INITIAL_SETTINGS);
  const identity = images.map(({ url }) => url).join();
  const [seen, setSeen] = useState(identity);
  if (seen !== identity) {
    setSeen(identity);
    setSettings(forNewImages);
  }

  const pair = overlaid(images.length, settings.pairing);
  const [under, over] = pair.map((index) => images[index]);
  const sameSize = under?.width === over?.width && under?.height === over?.height;
  const offers = (mode: Mode): boolean => mode === "side" || (images.length > 1 && (mode !== "difference" || sameSize));
  const mode = offers(settings.mode) ? settings.mode : "side";

  const { density } = stage;
  const stacked = shouldStack(stage, images);
  const panes = splitStage(stage, mode === "side" ? Math.max(1, images.length) : 1, stacked);
  const pane = { width: panes[0]!.width * density, height: panes[0]!.height * density };
  const scene = { images, pane, wholeFactors };

  const change = (changes: Partial<Settings>): void => setSettings((old) => ({ ...old, ...changes }));
  const move = (to: (transform: Transform) => Transform): void => {
    if (images.length > 0) setSettings((old) => ({ ...old, transform: to(old.transform) }));
  };
  const toScene = ({ x, y }: Point): Point => ({ x: (settings.mirror ? -x : x) * density, y: y * density });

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
    scales: imageScales(scene, settings.transform),
    offers,
    change,
    toggle: (name) => setSettings((old) => ({ ...old, [name]: !old[name] })),
    nextBackdrop: () => change({ backdrop: BACKDROPS[(BACKDROPS.indexOf(settings.backdrop) + 1) % BACKDROPS.length] }),
    nextPairing: () => change({ pairing: settings.pairing + 1 }),
    step: (direction) => move((old) => zoomStep(scene, old, direction)),
    actualSize: () => move((old) => nextActualSize(scene, old)),
    gestures: {
      drag: (offset) => move((old) => pan(scene, old, toScene(offset))),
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
