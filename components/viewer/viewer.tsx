"use client";

import clsx from "clsx";
import { useEffectEvent, useLayoutEffect, useRef, type ReactNode } from "react";
import { FilmButtons } from "./film-buttons";
import { Modes } from "./modes";
import { positionNames } from "./panes";
import { Rehearsal } from "./rehearsal";
import { StageStatus } from "./stage-status";
import { Toolbar } from "./toolbar";
import { useFilm } from "./use-film";
import { useGestures } from "./use-gestures";
import { usePictures, usePreload, type ViewerImage } from "./use-pictures";
import { useShown } from "./use-shown";
import { useStageSize } from "./use-stage-size";
import { useView } from "./use-view";
import { useViewerKeys } from "./use-viewer-keys";

export type { ViewerImage };

interface Props {
  /** One to three, or none while they are being fetched. */
  images: readonly ViewerImage[];
  /** By default, the names of their places: "Left", "Right". */
  labels?: readonly string[];
  /** Drawn after each label. */
  marks?: readonly ReactNode[];
  /** The batch's kind. `pixel` is enlarged by whole factors, and never blurred. */
  kind?: string;
  /** Images to decode now, because they come next. */
  preload?: readonly ViewerImage[];
  /** True once all the images have been painted large enough to judge, false as soon as they go. */
  onShownChange?: (shown: boolean) => void;
  onStackedChange?: (stacked: boolean) => void;
  /** No page scrolls behind it, so the wheel and a swipe are always its own. Otherwise only once it is zoomed. */
  fillsWindow?: boolean;
  /** Must give the viewer a height. */
  className?: string;
  /** Covers the stage while there are no images. */
  children?: ReactNode;
}

/** Compares images under one zoom and pan. It binds VIEWER_SHORTCUTS, so a page holds one at a time. */
export function Viewer({
  images,
  labels,
  marks,
  kind,
  preload = [],
  fillsWindow,
  className,
  children,
  ...events
}: Props): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  const size = useStageSize(stage);
  const view = useView(images, size, kind === "pixel");
  const zoomed = view.transform.scale !== null;
  const drags = zoomed || view.nudging;
  const scrolls = !fillsWindow && !drags;
  const pointerHandlers = useGestures(stage, view.gestures, scrolls);

  const pictures = usePictures(images, view.scales, zoomed || view.mode === "difference");
  const sources = size.height > 0 ? pictures.sources : null;
  const film = useFilm(sources?.map((source, index) => ((images[index]!.frames ?? 1) > 1 ? source : "")) ?? []);
  useViewerKeys(view, film, stage);
  const names = labels ?? positionNames(images.length, view.stacked);

  const shown = useShown(sources && !view.tooSmall ? images.map(({ url }) => url).join() : null, events.onShownChange);
  // What is on screen has the connection and the processor to itself until it has been painted.
  const preloaded = usePreload(preload, shown);

  const reportStacked = useEffectEvent((stacked: boolean) => events.onStackedChange?.(stacked));
  const hasImages = images.length > 0;
  useLayoutEffect(() => {
    if (hasImages) reportStacked(view.stacked);
  }, [hasImages, view.stacked]);

  return (
    <div className={clsx("relative flex min-h-0 min-w-0 flex-col [--focus:var(--color-ink)]", className)}>
      <div inert={Boolean(children)}>
        <Toolbar view={view} />
        {film && <FilmButtons film={film} />}
      </div>
      <div
        ref={stage}
        role="group"
        aria-label="Images"
        aria-busy={hasImages && !sources && !pictures.failure}
        className={clsx(
          "relative flex-1 overflow-hidden bg-stage contain-strict select-none",
          scrolls ? "touch-pan-y" : "touch-none",
          drags && "cursor-grab active:cursor-grabbing",
        )}
        {...pointerHandlers}
      >
        {shown && preloaded && <Rehearsal images={preload} sources={preloaded} stage={size} />}
        {sources && <Modes view={view} film={film} sources={sources} labels={names} marks={marks} />}
        {!children && <StageStatus view={view} pictures={pictures} labels={names} />}
      </div>
      {children && <div className="absolute inset-0 grid items-center overflow-y-auto bg-canvas">{children}</div>}
    </div>
  );
}
