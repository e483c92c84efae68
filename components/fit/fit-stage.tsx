import clsx from "clsx";
import { ImageOff } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState, LoadingState } from "@/components/ui/states";
import type { UseQueryResult } from "@tanstack/react-query";
import { Button } from "@/components/ui/button";
import type { AssessedImage } from "@/lib/api/client/evidence";
import { placeOf } from "./region";

interface Props {
  image: AssessedImage;
  picture: UseQueryResult<HTMLImageElement>;
  pixelated: boolean;
  /** Laid over the image, in place of the checks' regions. */
  children?: ReactNode;
}

function Regions({ image }: Pick<Props, "image">): ReactNode {
  return image.fit.checks.map(
    ({ check, box }, index) =>
      box && (
        <div
          key={index}
          aria-hidden
          className="absolute border border-white outline outline-black"
          style={placeOf(box)}
        >
          <span className="absolute max-w-full truncate bg-black px-1.5 text-xs text-white">{check}</span>
        </div>
      ),
  );
}

/** The image on neutral grey, as large as the stage allows, with the regions of its checks. */
export function FitStage({ image, picture: { data, error, refetch }, pixelated, children }: Props): ReactNode {
  if (error) {
    return (
      <EmptyState
        as="h3"
        icon={ImageOff}
        title="This image cannot be shown"
        actions={<Button onClick={() => void refetch()}>Try again</Button>}
      >
        <p className="first-letter:uppercase">{error.message}</p>
        That is the tool’s failure and no judgement, so nothing can be recorded for it.
      </EmptyState>
    );
  }
  const ratio = data ? data.naturalWidth / data.naturalHeight : 1;
  return (
    <div className="grid aspect-square max-h-[68dvh] w-full place-items-center bg-stage [container-type:size] sm:aspect-5/4">
      {data ? (
        <div
          className="relative"
          style={{ aspectRatio: ratio, width: `min(100cqw - 1.5rem, (100cqh - 1.5rem) * ${ratio})` }}
        >
          <img
            src={data.src}
            alt={image.file}
            draggable={false}
            className={clsx("absolute size-full checkerboard", pixelated && "[image-rendering:pixelated]")}
          />
          {children || <Regions image={image} />}
        </div>
      ) : (
        <div className="*:text-ink">
          <LoadingState />
        </div>
      )}
    </div>
  );
}
