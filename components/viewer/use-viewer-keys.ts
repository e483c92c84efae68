import type { RefObject } from "react";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import type { Mode } from "./settings";
import { VIEWER_SHORTCUTS } from "./shortcuts";
import { FIT } from "./transform";
import type { View } from "./use-view";

const PAN_STEP = 80;
const WIPE_STEP = 0.025;

export function useViewerKeys(view: View, owner: RefObject<HTMLElement | null>): void {
  const toggleMode = (mode: Mode) => () => view.change({ mode: view.mode === mode ? "side" : mode });
  useShortcuts(
    VIEWER_SHORTCUTS,
    {
      side: () => view.change({ mode: "side" }),
      flicker: () => view.change({ mode: "flicker", held: true }),
      wipe: toggleMode("wipe"),
      moveWipe: ({ key }) =>
        view.change({ wipe: Math.min(1, Math.max(0, view.wipe + (key === "," ? -WIPE_STEP : WIPE_STEP))) }),
      difference: view.offers("difference") && toggleMode("difference"),
      amplify: view.mode === "difference" && (() => view.toggle("amplified")),
      pairing: view.nextPairing,
      zoomIn: () => view.step(1),
      zoomOut: () => view.step(-1),
      fit: () => view.change({ transform: FIT }),
      actualSize: view.actualSize,
      panAcross: ({ key }) => view.gestures.drag({ x: key === "ArrowLeft" ? PAN_STEP : -PAN_STEP, y: 0 }),
      panAlong: ({ key }) => view.gestures.drag({ x: 0, y: key === "ArrowUp" ? PAN_STEP : -PAN_STEP }),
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
