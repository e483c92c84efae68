import { Layers2 } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Layer } from "./layer";
import { overlapOf } from "./line-up";
import { Pane } from "./pane";
import { placeImages } from "./transform";
import type { Film } from "./use-film";
import type { View } from "./use-view";
import { WipeHandle } from "./wipe-handle";

export const DIFFERENCE_GAIN = 10;

interface Props {
  view: View;
  film: Film | null;
  sources: readonly string[];
  labels: readonly string[];
  marks?: readonly ReactNode[];
}

/** The images, drawn in the chosen view. */
export function Modes({ view, film, sources, labels, marks }: Props): ReactNode {
  const { mode, pair, panes, density, scene } = view;
  const [under, over] = pair;
  const places = placeImages(scene, view.transform).map((place) =>
    view.mirror ? { ...place, x: Math.round(scene.pane.width) - place.x - place.width } : place,
  );
  const top = Math.min(...places.map(({ y }) => y)) / density;
  const bottom = Math.max(...places.map(({ y, height }) => y + height)) / density;

  const layer = (index: number, look?: Pick<ComponentProps<typeof Layer>, "className" | "style">): ReactNode => (
    <Layer
      view={view}
      source={sources[index]!}
      label={labels[index]!}
      place={places[index]!}
      scale={view.scales[index]!}
      moving={film?.reels[index] ? { reel: film.reels[index], clock: film.clock } : undefined}
      {...look}
    />
  );
  const name = (index: number): ReactNode => (
    <>
      <span className={marks ? undefined : "truncate"}>{labels[index]}</span>
      {marks?.[index]}
    </>
  );
  const overlay = (caption: ReactNode, layers: ReactNode): ReactNode => (
    <Pane rect={panes[0]!} bottom={bottom} caption={caption}>
      {layers}
    </Pane>
  );

  if (mode === "flicker") {
    const [shown, other] = view.held ? [over, under] : [under, over];
    return overlay(
      <>
        {name(shown)}
        <span className="truncate font-normal">
          · {view.held ? "let go" : "hold"}{" "}
          <Layers2 role="img" aria-label="Flicker" className="inline size-3.5 align-text-bottom" /> for {labels[other]}
        </span>
      </>,
      <>
        {layer(under, { className: view.held ? "invisible" : undefined })}
        {layer(over, { className: view.held ? undefined : "invisible" })}
      </>,
    );
  }

  if (mode === "wipe") {
    // Each image keeps the side that it is named for.
    const [before, after] = [`${100 * view.wipe}%`, `${100 - 100 * view.wipe}%`];
    const clips = view.stacked ? [`0 0 ${after} 0`, `${before} 0 0 0`] : [`0 ${after} 0 0`, `0 0 0 ${before}`];
    return overlay(
      <>
        {name(under)}
        {view.stacked ? "/" : "|"}
        {name(over)}
      </>,
      <>
        {layer(under, { style: { clipPath: `inset(${clips[0]})` } })}
        {layer(over, { style: { clipPath: `inset(${clips[1]})` } })}
        <WipeHandle
          share={view.wipe}
          stacked={view.stacked}
          top={top}
          bottom={bottom}
          onChange={(wipe) => view.change({ wipe })}
        />
      </>,
    );
  }

  if (mode === "difference") {
    const { x, y, width, height } = overlapOf(places[under]!, places[over]!);
    const isWhole = pair.every((index) => places[index]!.width === width && places[index]!.height === height);
    const inset = [y, scene.pane.width - x - width, scene.pane.height - y - height, x].map(
      (side) => `${side / density}px`,
    );
    return overlay(
      <>
        {name(under)}−{name(over)}
        <span className="truncate font-normal">· {!isWhole && "where they overlap, "}black is identical</span>
      </>,
      <div
        className="absolute inset-0 isolate"
        style={{
          clipPath: `inset(${inset.join(" ")})`,
          filter: view.amplified ? `brightness(${DIFFERENCE_GAIN})` : undefined,
        }}
      >
        {layer(under)}
        {layer(over, { className: "mix-blend-difference" })}
      </div>,
    );
  }

  return panes.map((rect, index) => (
    <Pane key={index} rect={rect} bottom={bottom} caption={name(index)}>
      {layer(index)}
    </Pane>
  ));
}
