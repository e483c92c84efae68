import type { RefObject } from "react";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import type { Mode } from "./settings";
import { VIEWER_SHORTCUTS } from "./shortcuts";
import { FIT } from "./transform";
import type { Film } from "./use-film";
import type { View } from "./use-view";

const WIPE_STEP = 0.025;

export function useViewerKeys(view: View, film: Film | null, owner: RefObject<HTMLElement | null>): void {
  const toggleMode = (mode: Mode) => () => view.change({ mode: view.mode === mode ? "side" : mode });
  useShortcuts(
    VIEWER_SHORTCUTS,
    {
      side: () => view.change({ mode: "side" }),
      flicker: () => view.change({ mode: "flicker", held: true }),
      wipe: toggleMode("wipe"),
      moveWipe: ({ key }) =>
        view.change({ wipe: Math.min(1, Math.max(0, view.wipe + (key === "," ? -WIPE_STEP : WIPE_STEP))) }),
      difference: toggleMode("difference"),
      amplify: view.mode === "difference" && (() => view.toggle("amplified")),
      pairing: view.nextPairing,
      match: view.switchMatch,
      nudge: () => view.toggle("nudging"),
      pause: film?.toggle,
      frameBack: film !== null && (() => film.step(-1)),
      frameOn: film !== null && (() => film.step(1)),
      zoomIn: () => view.step(1),
      zoomOut: () => view.step(-1),
      fit: () => view.change({ transform: FIT }),
      actualSize: view.actualSize,
      panAcross: ({ key }) => view.shift({ x: key === "ArrowLeft" ? -1 : 1, y: 0 }),
      panAlong: ({ key }) => view.shift({ x: 0, y: key === "ArrowUp" ? -1 : 1 }),
      keepZoom: () => view.toggle("keepZoom"),
      greyscale: () => view.toggle("greyscale"),
      mirror: () => view.toggle("mirror"),
      backdrop: view.nextBackdrop,
    },
    {
      owner,
      onRelease(chord) {
        if (view.held && (chord === null || VIEWER_SHORTCUTS.flicker.keys.includes(chord)))
          view.change({ held: false });
      },
    },
  );
}
