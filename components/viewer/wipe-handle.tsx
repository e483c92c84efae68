import { ChevronsLeftRight } from "lucide-react";
import type { KeyboardEvent, PointerEvent, ReactNode } from "react";

const KEY_STEPS: Record<string, number> = { ArrowLeft: -0.025, ArrowRight: 0.025, Home: -1, End: 1 };

interface Props {
  share: number;
  /** Where the images begin and end, from the pane's top. The line stops there, short of the caption. */
  top: number;
  bottom: number;
  onChange: (share: number) => void;
}

export function WipeHandle({ share, top, bottom, onChange }: Props): ReactNode {
  const moveTo = (to: number): void => onChange(Math.min(1, Math.max(0, to)));

  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, width } = currentTarget.parentElement!.getBoundingClientRect();
    moveTo((clientX - left) / width);
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key in KEY_STEPS) moveTo(share + KEY_STEPS[key]!);
  }

  return (
    <div
      role="slider"
      aria-label="Wipe"
      aria-valuenow={Math.round(100 * share)}
      tabIndex={0}
      onKeyDown={onKeyDown}
      // Taking the focus would turn the arrow keys from voting to wiping.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      className="absolute grid w-8 -translate-x-1/2 cursor-ew-resize place-items-center"
      style={{ left: `${100 * share}%`, top: Math.max(0, top), bottom: `max(0px, 100% - ${bottom}px)` }}
    >
      <span className="absolute inset-y-0 w-px bg-white shadow-[0_0_0_1px_rgb(0_0_0/0.35)]" />
      <span className="relative grid size-7 place-items-center rounded-full border border-black/30 bg-white text-black">
        <ChevronsLeftRight />
      </span>
    </div>
  );
}
