import { useEffect, useEffectEvent, useState } from "react";

/** Takes files dropped anywhere on the page, and says whether some are being held over it. */
export function useWindowDrop(onDrop: (transfer: DataTransfer) => void): boolean {
  // Entering a child comes before leaving its parent, so the count is 0 only outside the window.
  const [depth, setDepth] = useState(0);
  const drop = useEffectEvent(onDrop);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      act?: (transfer: DataTransfer) => void,
    ): void =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          act?.(event.dataTransfer);
        },
        { signal: listening.signal },
      );
    listen("dragover");
    listen("dragenter", () => setDepth((now) => now + 1));
    listen("dragleave", () => setDepth((now) => Math.max(0, now - 1)));
    listen("drop", (transfer) => {
      setDepth(0);
      drop(transfer);
    });
    return () => listening.abort();
  }, []);
  return depth > 0;
}
