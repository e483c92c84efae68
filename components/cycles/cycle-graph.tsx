import clsx from "clsx";
import type { ReactNode } from "react";
import { ImageLink, Picture } from "@/components/ranking/links";
import { namesOf } from "@/components/ui/wording";
import type { RankedImage } from "@/lib/api/client/ranking";
import { arrowBetween, ringOf } from "./ring";

export interface Arrow {
  /** Winner and loser, by their place among the images. */
  ends: [number, number];
  /** Outside the cycle that is being followed. */
  faint?: boolean;
  /** It stands for a chain of wins that is not drawn. */
  elided?: boolean;
}

/** Thumbnails in a ring, with an arrow from each winner to its loser. A win against the ranking is dashed. */
export function CycleGraph({
  images,
  arrows,
  label,
}: {
  images: RankedImage[];
  arrows: Arrow[];
  label: string;
}): ReactNode {
  const { side, centres } = ringOf(images.length);
  const names = namesOf(images);
  return (
    <div className="relative mx-auto aspect-square w-full max-w-sm">
      <svg viewBox="0 0 100 100" role="img" aria-label={label} className="size-full">
        {arrows.map(({ ends: [winner, loser], faint, elided }) => {
          const line = arrowBetween(centres[winner]!, centres[loser]!, side);
          const isUpset = !elided && images[winner]!.rank! > images[loser]!.rank!;
          const degrees = (Math.atan2(line.y2 - line.y1, line.x2 - line.x1) * 180) / Math.PI;
          return (
            <g
              key={`${winner} ${loser}`}
              className={clsx(isUpset ? "text-warn" : "text-ink", faint && (isUpset ? "opacity-50" : "opacity-20"))}
            >
              <line
                {...line}
                stroke="currentColor"
                strokeWidth={faint ? 0.3 : 0.55}
                strokeDasharray={elided ? "0.5 1.2" : isUpset ? "2 1.2" : undefined}
              />
              <path
                d="M.8 0-2.2-1.3v2.6z"
                fill="currentColor"
                transform={`translate(${line.x2} ${line.y2}) rotate(${degrees})`}
              />
            </g>
          );
        })}
      </svg>
      {images.map((image, index) => (
        <ImageLink
          key={image.sha256}
          image={image}
          title={image.file}
          className="absolute -translate-1/2 rounded-md"
          style={{ left: `${centres[index]!.x}%`, top: `${centres[index]!.y}%`, width: `${side}%` }}
        >
          <Picture image={image} alt={image.file} cover className="aspect-square rounded-md border" />
          <span
            aria-hidden
            dir="auto"
            className="absolute inset-x-0 bottom-0 truncate rounded-b-md bg-ink px-1 text-center text-xs text-surface"
          >
            {names[index]}
          </span>
        </ImageLink>
      ))}
    </div>
  );
}
