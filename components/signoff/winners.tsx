import clsx from "clsx";
import type { ReactNode } from "react";
import { FitBadge } from "@/components/fit/fit-badge";
import type { Candidate } from "@/lib/api/client/evidence";
import { ShownPicture, type Sight } from "./shown-picture";

export interface Showing {
  sight: Sight;
  pixelated: boolean;
}

export function Caption({ image }: { image: Candidate }): ReactNode {
  return (
    <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
      <span className="font-medium wrap-anywhere">{image.file}</span>{" "}
      <span className="mr-auto text-xs text-muted">{image.rank !== null && `rank ${image.rank}`}</span>
      <FitBadge verdict={image.verdict} />
    </span>
  );
}

export function Winners({ images, ...showing }: Showing & { images: readonly Candidate[] }): ReactNode {
  if (images.length === 0) return null;
  return (
    <div className={clsx("grid gap-3", images.length > 1 ? "grid-cols-2" : "grid-cols-1")}>
      {images.map((image) => (
        <figure key={image.sha256}>
          <ShownPicture image={image} {...showing} className="aspect-4/3 max-h-[46dvh] w-full rounded-md" />
          <figcaption className="mt-2 flex">
            <Caption image={image} />
          </figcaption>
        </figure>
      ))}
    </div>
  );
}
