import { useEffect, useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { describeBox, type Box } from "@/lib/contract/box";
import { boxBetween, boxStyle, isDrag, nudged, type Point } from "./region";

interface Props {
  check: string;
  box: Box;
  onChange: (box: Box) => void;
  onSave: () => void;
  onCancel: () => void;
}

function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}

/** Covers the image, and takes a box by drag or by keys. */
export function RegionEditor({ check, box, onChange, onSave, onCancel }: Props): ReactNode {
  const surface = useRef<HTMLDivElement>(null);
  const start = useRef<Point | null>(null);
  useEffect(() => {
    const opener = document.activeElement;
    surface.current?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);

  function press(event: KeyboardEvent): void {
    const moved = nudged(box, event.key, event.shiftKey);
    if (moved) onChange(moved);
    else if (event.key === "Enter") onSave();
    else if (event.key === "Escape") onCancel();
    else return;
    event.preventDefault();
    // In a dialog, Escape would close that too.
    event.stopPropagation();
  }
  return (
    <div
      ref={surface}
      role="application"
      tabIndex={0}
      aria-label={`Region of ${check}`}
      aria-describedby="region-keys"
      className="absolute inset-0 cursor-crosshair touch-none overflow-hidden"
      onKeyDown={press}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        start.current = pointOf(event);
      }}
      onPointerMove={(event) => {
        const point = pointOf(event);
        if (start.current && isDrag(start.current, point)) onChange(boxBetween(start.current, point));
      }}
      onLostPointerCapture={() => (start.current = null)}
    >
      <div className="absolute border-2 border-white shadow-[0_0_0_100vmax_rgb(0_0_0/0.5)]" style={boxStyle(box)} />
      <span role="status" className="sr-only">
        {describeBox(box)}
      </span>
    </div>
  );
}
