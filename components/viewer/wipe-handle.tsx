import clsx from "clsx";
import { ChevronsLeftRight, ChevronsUpDown } from "lucide-react";
import type { KeyboardEvent, PointerEvent, ReactNode } from "react";

const STEP = 0.025;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -STEP,
  ArrowUp: -STEP,
  ArrowRight: STEP,
  ArrowDown: STEP,
  Home: -1,
  End: 1,
};

interface Props {
  share: number;
  /** The line lies across, and moves up and down. */
  stacked: boolean;
  /** Where the images begin and end, from the pane's top. The line stops there, short of the caption. */
  top: number;
  bottom: number;
  onChange: (share: number) => void;
}

export function WipeHandle({ share, stacked, top, bottom, onChange }: Props): ReactNode {
  const place = `${100 * share}%`;
  const moveTo = (to: number): void => onChange(Math.min(1, Math.max(0, to)));

  function onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const pane = currentTarget.parentElement!.getBoundingClientRect();
    moveTo(stacked ? (clientY - pane.top) / pane.height : (clientX - pane.left) / pane.width);
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key in KEY_STEPS) moveTo(share + KEY_STEPS[key]!);
  }

  return (
    <div
      role="slider"
      aria-label="Wipe"
      aria-orientation={stacked ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(100 * share)}
      tabIndex={0}
      onKeyDown={onKeyDown}
      // Taking the focus would turn the arrow keys from voting to wiping.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      className={clsx(
        "absolute grid touch-none place-items-center",
        stacked ? "inset-x-0 h-8 -translate-y-1/2 cursor-ns-resize" : "w-8 -translate-x-1/2 cursor-ew-resize",
      )}
      style={stacked ? { top: place } : { left: place, top: Math.max(0, top), bottom: `max(0px, 100% - ${bottom}px)` }}
    >
      <span
        className={clsx(
          "absolute bg-white shadow-[0_0_0_1px_rgb(0_0_0/0.35)]",
          stacked ? "inset-x-0 h-px" : "inset-y-0 w-px",
        )}
      />
      <span className="relative grid size-7 place-items-center rounded-full border border-black/30 bg-white text-black">
        {stacked ? <ChevronsUpDown /> : <ChevronsLeftRight />}
      </span>
    </div>
  );
}
