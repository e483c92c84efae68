import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import type { Settings } from "./settings";
import type { Rect } from "./transform";
import type { View } from "./use-view";

const CRISP_FROM = 2;

const BACKDROP_CLASSES: Record<Settings["backdrop"], string> = {
  checks: "checkerboard",
  white: "bg-white",
  grey: "bg-[#808080]",
  black: "bg-black",
};

interface Props {
  view: View;
  source: string;
  label: string;
  /** In device pixels. */
  place: Rect;
  scale: number;
  className?: string;
  style?: CSSProperties;
}

/** One image, filling a pane. It is an <img> and no canvas, so that animations play. */
export function Layer({ view, source, label, place, scale, className, style }: Props): ReactNode {
  const { density, mirror, scene } = view;
  const x = mirror ? Math.round(scene.pane.width) - place.x - place.width : place.x;
  // Dropping pixels would invent jagged edges, so even a sprite is smoothed when it has to shrink.
  const crisp = scale >= (scene.wholeFactors ? 1 : CRISP_FROM);
  return (
    <div className={clsx("absolute inset-0 overflow-hidden", className)} style={style}>
      <img
        key={source}
        src={source}
        alt={label}
        decoding="sync"
        draggable={false}
        className={clsx(
          "absolute max-w-none",
          BACKDROP_CLASSES[view.backdrop],
          mirror && "-scale-x-100",
          view.greyscale && "grayscale",
        )}
        style={{
          left: x / density,
          top: place.y / density,
          width: place.width / density,
          height: place.height / density,
          imageRendering: crisp ? "pixelated" : "auto",
        }}
      />
    </div>
  );
}
