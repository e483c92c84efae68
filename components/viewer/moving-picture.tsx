import { useEffect, useRef, type ComponentProps, type ReactNode } from "react";
import { frameAt, type Clock } from "./playback";
import type { Reel } from "./use-film";

/** Draws whichever frame the clock asks for. */
export function MovingPicture({
  reel,
  clock,
  ...rest
}: { reel: Reel; clock: Clock } & ComponentProps<"canvas">): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current!;
    let [drawn, isOver] = [-1, false];
    async function draw(): Promise<void> {
      const frameIndex = frameAt(reel.ends, clock.time);
      if (frameIndex !== drawn) {
        const { image } = await reel.decoder.decode({ frameIndex });
        // Setting its size also clears it.
        Object.assign(element, { width: image.displayWidth, height: image.displayHeight });
        element.getContext("2d")!.drawImage(image, 0, 0);
        image.close();
        drawn = frameIndex;
      }
      if (!isOver) requestAnimationFrame(next);
    }
    // It fails once the decoder has been closed, when these images have gone.
    const next = (): void => void draw().catch(() => undefined);
    next();
    return () => void (isOver = true);
  }, [reel, clock]);
  return <canvas ref={canvas} role="img" {...rest} />;
}
