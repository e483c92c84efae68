import type { ReactNode } from "react";
import { CAPTION_HEIGHT } from "./panes";
import type { Rect } from "./line-up";

interface Props {
  rect: Rect;
  /** Where the images end, from the pane's top. The caption follows them, and never covers them. */
  bottom: number;
  caption: ReactNode;
  children: ReactNode;
}

export function Pane({ rect, bottom, caption, children }: Props): ReactNode {
  return (
    <figure className="absolute" style={{ left: rect.x, top: rect.y, width: rect.width, height: rect.height }}>
      {children}
      <figcaption
        className="absolute inset-x-0 flex items-center justify-center gap-2 text-xs font-medium whitespace-nowrap"
        style={{ top: Math.min(bottom, rect.height), height: CAPTION_HEIGHT }}
      >
        {caption}
      </figcaption>
    </figure>
  );
}
