import { useLayoutEffect, useState, type RefObject } from "react";
import type { Size } from "./line-up";

export interface StageSize extends Size {
  /** Device pixels per CSS pixel. */
  density: number;
}

export function useStageSize(stage: RefObject<HTMLElement | null>): StageSize {
  const [size, setSize] = useState({ width: 0, height: 0, density: 1 });
  useLayoutEffect(() => {
    const element = stage.current!;
    const measure = (): void =>
      setSize({ width: element.clientWidth, height: element.clientHeight, density: window.devicePixelRatio });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    // Moving the window to another screen changes the density and not the size.
    const sameDensity = matchMedia(`(resolution: ${size.density}dppx)`);
    sameDensity.addEventListener("change", measure);
    return () => {
      observer.disconnect();
      sameDensity.removeEventListener("change", measure);
    };
  }, [stage, size.density]);
  return size;
}
