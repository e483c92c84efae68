import { useEffectEvent, useLayoutEffect, useState } from "react";

/** Whether the images that `drawn` names have been painted. `onChange` hears of their going before any further key. */
export function useShown(drawn: string | null, onChange?: (shown: boolean) => void): boolean {
  const [painted, setPainted] = useState<string | null>(null);
  const report = useEffectEvent((shown: boolean) => {
    setPainted(shown ? drawn : null);
    onChange?.(shown);
  });
  useLayoutEffect(() => {
    if (drawn === null) return;
    // The first callback comes before the frame that holds the images, the second after it.
    let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(() => report(true))));
    return () => {
      cancelAnimationFrame(frame);
      report(false);
    };
  }, [drawn]);
  return drawn !== null && painted === drawn;
}
