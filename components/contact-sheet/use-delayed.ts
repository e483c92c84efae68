import { useEffect, useRef, useState } from "react";

export const DELAY_SECONDS = 4;

interface Delayed {
  isWaiting: boolean;
  start: (send: () => void) => void;
  cancel: () => void;
}

/** Sends something a little later, so that a slip can be taken back. Leaving the page sends it at once. */
export function useDelayed(): Delayed {
  const waiting = useRef<(() => void) | null>(null);
  const [isWaiting, setWaiting] = useState(false);
  useEffect(() => {
    if (!isWaiting) return;
    function send(): void {
      waiting.current?.();
      waiting.current = null;
      setWaiting(false);
    }
    const timer = setTimeout(send, 1000 * DELAY_SECONDS);
    window.addEventListener("pagehide", send);
    return () => {
      clearTimeout(timer);
      window.removeEventListener("pagehide", send);
      waiting.current?.();
      waiting.current = null;
    };
  }, [isWaiting]);
  const set = (send: (() => void) | null): void => {
    waiting.current = send;
    setWaiting(send !== null);
  };
  return { isWaiting, start: set, cancel: () => set(null) };
}
