import type { ReactNode } from "react";
import { shouldStack, splitStage } from "./panes";
import { likelyMatch, type Size } from "./line-up";

interface Props {
  images: readonly Size[];
  sources: readonly string[];
  stage: Size;
}

/**
 * Draws the next images unseen, at the size that they will have. Decoding ahead is not enough: the browser also shrinks
 * a large image before it first paints it. It skips what has no opacity at all, and this much rounds to nothing.
 */
export function Rehearsal({ images, sources, stage }: Props): ReactNode {
  return splitStage(stage, images.length, shouldStack(stage, { images, match: likelyMatch(images, false) })).map(
    ({ x, y, width, height }, index) => (
      <div
        key={index}
        className="pointer-events-none absolute bg-contain bg-center bg-no-repeat opacity-[0.001]"
        style={{ left: x, top: y, width, height, backgroundImage: `url("${sources[index]}")` }}
      />
    ),
  );
}
