import { useEffect, useState } from "react";
import { fetchOrThrow } from "@/lib/api/client/transport";
import { Clock, frameAt, frameEnds, stepTime, type FrameEnds } from "./playback";

export interface Reel {
  decoder: ImageDecoder;
  ends: FrameEnds;
}

/** The animations on screen, and their controls. */
export interface Film {
  /** By position; null for a still image. */
  reels: (Reel | null)[];
  clock: Clock;
  /** Null while it plays. Then "3 of 12" for each animation. */
  heldAt: string[] | null;
  toggle: () => void;
  step: (direction: 1 | -1) => void;
}

async function loadReel(source: string, signal: AbortSignal): Promise<Reel> {
  const response = await fetchOrThrow(source, { signal });
  const decoder = new ImageDecoder({ data: await response.arrayBuffer(), type: response.headers.get("content-type")! });
  signal.throwIfAborted();
  signal.addEventListener("abort", () => decoder.close());
  await decoder.tracks.ready;
  const delays = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack!.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    delays.push((image.duration ?? 0) / 1000);
    image.close();
  }
  return { decoder, ends: frameEnds(delays) };
}

/**
 * `sources` has "" for a still image. Null until the frames are read, and where the browser hands none out, as on a
 * page without HTTPS. The images then play by themselves.
 */
export function useFilm(sources: readonly string[]): Film | null {
  const key = sources.some(Boolean) ? sources.join(" ") : "";
  const [loaded, setLoaded] = useState<{ key: string; reels: Film["reels"]; clock: Clock; held: number | null }>();
  useEffect(() => {
    if (!key) return;
    const loading = new AbortController();
    const clock = new Clock();
    Promise.all(key.split(" ").map(async (source) => (source ? loadReel(source, loading.signal) : null))).then(
      (reels) => {
        clock.set(0, true);
        if (!loading.signal.aborted) setLoaded({ key, reels, clock, held: null });
      },
      () => undefined,
    );
    return () => {
      loading.abort();
      setLoaded(undefined);
    };
  }, [key]);
  if (loaded?.key !== key) return null;

  const { reels, clock, held } = loaded;
  const all = reels.flatMap((reel) => (reel ? [reel.ends] : []));
  const goTo = (time: number, playing: boolean): void => {
    clock.set(time, playing);
    setLoaded({ ...loaded, held: playing ? null : time });
  };
  return {
    reels,
    clock,
    heldAt: held === null ? null : all.map((ends) => `${frameAt(ends, held) + 1} of ${ends.length}`),
    toggle: () => goTo(clock.time, held !== null),
    step: (direction) => goTo(stepTime(all, clock.time, direction), false),
  };
}
