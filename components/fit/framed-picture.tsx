import clsx from "clsx";
import type { ReactNode } from "react";
import { LoadingState } from "@/components/ui/states";
import type { Box } from "@/lib/contract/box";
import { boxStyle } from "./region";

interface Props {
  /** Undefined while it loads. */
  picture: HTMLImageElement | undefined;
  alt: string;
  pixelated: boolean;
  /** Gives the stage its size. */
  className: string;
  /** Laid over exactly the picture. */
  children?: ReactNode;
}

/** A picture on neutral grey, as large as its stage allows. */
export function FramedPicture({ picture, alt, pixelated, className, children }: Props): ReactNode {
  const ratio = picture ? picture.naturalWidth / picture.naturalHeight : 1;
  return (
    <div className={clsx("grid w-full place-items-center overflow-hidden bg-stage [container-type:size]", className)}>
      {picture ? (
        <div
          className="relative"
          style={{ aspectRatio: ratio, width: `min(100cqw - 1.5rem, (100cqh - 1.5rem) * ${ratio})` }}
        >
          <img
            src={picture.src}
            alt={alt}
            draggable={false}
            className={clsx("absolute size-full checkerboard", pixelated && "[image-rendering:pixelated]")}
          />
          {children}
        </div>
      ) : (
        <div className="*:text-ink">
          <LoadingState />
        </div>
      )}
    </div>
  );
}

export function RegionOutline({ box, label }: { box: Box; label?: string }): ReactNode {
  return (
    <div aria-hidden className="absolute border border-white outline outline-black" style={boxStyle(box)}>
      {label && <span className="absolute max-w-full truncate bg-black px-1.5 text-xs text-white">{label}</span>}
    </div>
  );
}
