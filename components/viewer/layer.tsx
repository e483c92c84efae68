import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";
import { MovingPicture } from "./moving-picture";
import type { Clock } from "./playback";
import type { Settings } from "./settings";
import type { Rect } from "./line-up";
import type { Reel } from "./use-film";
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
  /** An animation whose frames have been read. */
  moving?: { reel: Reel; clock: Clock };
  className?: string;
  style?: CSSProperties;
}

/** One image, filling a pane. */
export function Layer({ view, source, label, place, scale, moving, className, style }: Props): ReactNode {
  const { density, mirror, scene } = view;
  // Dropping pixels would invent jagged edges, so even a sprite is smoothed when it has to shrink.
  const crisp = scale >= (scene.wholeFactors ? 1 : CRISP_FROM);
  const look = {
    className: clsx(
      "absolute max-w-none",
      BACKDROP_CLASSES[view.backdrop],
      mirror && "-scale-x-100",
      view.greyscale && "grayscale",
    ),
    style: {
      left: place.x / density,
      top: place.y / density,
      width: place.width / density,
      height: place.height / density,
      imageRendering: crisp ? "pixelated" : "auto",
    } as const,
  };
  return (
    <div className={clsx("absolute inset-0 overflow-hidden", className)} style={style}>
      {moving ? (
        <MovingPicture {...moving} {...look} aria-label={label} />
      ) : (
        <img key={source} src={source} alt={label} decoding="sync" draggable={false} {...look} />
      )}
    </div>
  );
}
