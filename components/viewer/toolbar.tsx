import {
  Columns2,
  Contrast,
  Diff,
  FlipVertical2,
  Grid2x2,
  Layers2,
  Minus,
  Move,
  Pin,
  Plus,
  Rows2,
  Shuffle,
  SquareSplitHorizontal,
} from "lucide-react";
import { memo, useDeferredValue, type ReactNode } from "react";
import { mainKey } from "@/components/keys/shortcut";
import { ShortcutButton } from "@/components/keys/shortcut-button";
import { Button } from "@/components/ui/button";
import { Tooltip } from "@/components/ui/tooltip";
import { percent } from "@/lib/contract/wording/percent";
import { matchesDiffer } from "./line-up";
import { DIFFERENCE_GAIN } from "./modes";
import { VIEWER_SHORTCUTS as KEYS } from "./shortcuts";
import { FIT } from "./transform";
import type { View } from "./use-view";

const MODES = [
  { mode: "side", name: "Side by side", icon: Columns2 },
  { mode: "flicker", name: "Flicker", icon: Layers2 },
  { mode: "wipe", name: "Wipe", icon: SquareSplitHorizontal },
  { mode: "difference", name: "Difference", icon: Diff },
] as const;

function ModeButtons({ view }: { view: View }): ReactNode {
  const letGo = (): void => view.change({ held: false });
  const holding = {
    onPointerDown: () => view.change({ mode: "flicker", held: true }),
    onPointerUp: letGo,
    onPointerLeave: letGo,
  };
  return MODES.map(({ mode, name, icon: Icon }) => (
    <Tooltip key={mode} label={KEYS[mode].label} shortcut={mainKey(KEYS[mode])}>
      <Button
        variant="ghost"
        size="sm"
        aria-pressed={view.mode === mode}
        onClick={() => view.change({ mode })}
        {...(mode === "flicker" && holding)}
      >
        {mode === "side" && view.stacked ? <Rows2 /> : <Icon />}
        <span className="@max-5xl:sr-only">{name}</span>
      </Button>
    </Tooltip>
  ));
}

function ZoomButtons({ view }: { view: View }): ReactNode {
  const percents = new Set(view.scales.filter(Number.isFinite).map(percent));
  return (
    <>
      <ShortcutButton icon={Minus} shortcut={KEYS.zoomOut} onClick={() => view.step(-1)} className="@max-xl:hidden" />
      <span
        role="group"
        aria-label="Zoom"
        className="min-w-11 text-center text-xs whitespace-nowrap text-muted tabular-nums @max-xl:hidden"
      >
        {[...percents].join(" · ")}
      </span>
      <ShortcutButton icon={Plus} shortcut={KEYS.zoomIn} onClick={() => view.step(1)} className="@max-xl:hidden" />
      <Tooltip label={KEYS.fit.label} shortcut={mainKey(KEYS.fit)}>
        <Button
          variant="ghost"
          size="sm"
          aria-pressed={view.transform.scale === null}
          onClick={() => view.change({ transform: FIT })}
        >
          Fit
        </Button>
      </Tooltip>
      <Tooltip label={KEYS.actualSize.label} shortcut={mainKey(KEYS.actualSize)}>
        <Button
          variant="ghost"
          size="sm"
          aria-pressed={view.transform.scale !== null && percents.has("100%")}
          onClick={view.actualSize}
        >
          1:1
        </Button>
      </Tooltip>
      <ShortcutButton
        icon={Pin}
        shortcut={KEYS.keepZoom}
        aria-pressed={view.keepZoom}
        onClick={() => view.toggle("keepZoom")}
        className="@max-xl:hidden"
      />
    </>
  );
}

function LineUpButtons({ view }: { view: View }): ReactNode {
  const { images, match } = view.scene;
  return (
    <>
      {matchesDiffer(images) && (
        <Tooltip
          label={match === "size" ? "Show them at one scale instead" : "Show them equally large instead"}
          shortcut={mainKey(KEYS.match)}
        >
          <Button variant="ghost" size="sm" onClick={view.switchMatch}>
            {match === "size" ? "Same size" : "Same pixels"}
          </Button>
        </Tooltip>
      )}
      <ShortcutButton
        icon={Move}
        shortcut={KEYS.nudge}
        aria-pressed={view.nudging}
        onClick={() => view.toggle("nudging")}
      />
    </>
  );
}

const Buttons = memo(function Buttons({ view }: { view: View }): ReactNode {
  const count = view.scene.images.length;
  return (
    <div className="@container border-b bg-surface">
      <div className="flex min-h-10 items-center justify-between overflow-x-auto px-1.5 @xl:grid @xl:grid-cols-[1fr_auto_1fr] @xl:gap-2 @xl:px-3">
        <div role="group" aria-label="View" className="flex items-center @xl:gap-0.5">
          {count !== 1 && <ModeButtons view={view} />}
          {view.mode === "difference" && (
            <Tooltip label={KEYS.amplify.label} shortcut={mainKey(KEYS.amplify)}>
              <Button variant="ghost" size="sm" aria-pressed={view.amplified} onClick={() => view.toggle("amplified")}>
                <span className="sr-only">Amplify </span>×{DIFFERENCE_GAIN}
              </Button>
            </Tooltip>
          )}
          {count > 2 && view.mode !== "side" && (
            <ShortcutButton icon={Shuffle} shortcut={KEYS.pairing} onClick={view.nextPairing} />
          )}
        </div>
        <div className="flex items-center @xl:gap-0.5">
          <ZoomButtons view={view} />
        </div>
        <div className="flex items-center justify-end @xl:gap-0.5">
          {count > 1 && <LineUpButtons view={view} />}
          <ShortcutButton
            icon={Contrast}
            shortcut={KEYS.greyscale}
            aria-pressed={view.greyscale}
            onClick={() => view.toggle("greyscale")}
          />
          <ShortcutButton
            icon={FlipVertical2}
            shortcut={KEYS.mirror}
            aria-pressed={view.mirror}
            onClick={() => view.toggle("mirror")}
            className="@max-md:hidden"
          />
          <ShortcutButton
            icon={Grid2x2}
            shortcut={KEYS.backdrop}
            label={`${KEYS.backdrop.label}: ${view.backdrop}`}
            onClick={view.nextBackdrop}
          />
        </div>
      </div>
    </div>
  );
});

/** Its tooltips cost more to render than the stage does, so it follows a moment after the images. */
export function Toolbar({ view }: { view: View }): ReactNode {
  return <Buttons view={useDeferredValue(view)} />;
}
