import { useEffect, useEffectEvent, useRef, type DOMAttributes, type PointerEvent, type RefObject } from "react";
import type { Point } from "./line-up";

/** Points are in CSS pixels from the stage's corner. */
export interface Gestures {
  drag: (offset: Point) => void;
  zoom: (factor: number, at: Point) => void;
  toggleZoom: (at: Point) => void;
}

const PIXELS_PER_WHEEL_LINE = 30;
const WHEEL_RATE = 0.002;
/** A trackpad's pinch arrives as a wheel with Ctrl down, in far smaller steps. */
const PINCH_RATE = 0.01;
const LARGEST_WHEEL_STEP = 0.5;

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Turns wheel, drag, pinch and double click on the stage into gestures. With `scrolls`, a plain wheel is the page's. */
export function useGestures(
  stage: RefObject<HTMLElement | null>,
  gestures: Gestures,
  scrolls: boolean,
): DOMAttributes<HTMLElement> {
  const pointers = useRef(new Map<number, Point>()).current;

  function locate({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top } = stage.current!.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (scrolls && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * PIXELS_PER_WHEEL_LINE;
    const step = Math.min(LARGEST_WHEEL_STEP, Math.abs(pixels) * (event.ctrlKey ? PINCH_RATE : WHEEL_RATE));
    gestures.zoom(Math.exp(-Math.sign(pixels) * step), locate(event));
  });
  // React listens for the wheel passively, which could not keep the page from zooming too.
  useEffect(() => {
    const listening = new AbortController();
    stage.current!.addEventListener("wheel", (event) => onWheel(event), { passive: false, signal: listening.signal });
    return () => listening.abort();
  }, [stage]);

  function onPointerMove(event: PointerEvent): void {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = locate(event);
    pointers.set(event.pointerId, to);
    gestures.drag({ x: (to.x - from.x) / pointers.size, y: (to.y - from.y) / pointers.size });
    const other = [...pointers.values()].find((point) => point !== to);
    if (!other || distance(from, other) === 0) return;
    gestures.zoom(distance(to, other) / distance(from, other), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }

  const onControl = (target: EventTarget): boolean => (target as Element).closest("a, button, [role=slider]") !== null;
  return {
    onPointerDown(event) {
      if (event.button !== 0 || onControl(event.target)) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, locate(event));
    },
    onPointerMove,
    onPointerUp: (event) => pointers.delete(event.pointerId),
    onPointerCancel: (event) => pointers.delete(event.pointerId),
    onDoubleClick(event) {
      if (!onControl(event.target)) gestures.toggleZoom(locate(event));
    },
  };
}
