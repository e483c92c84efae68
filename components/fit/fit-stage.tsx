import { ImageOff } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/states";
import type { UseQueryResult } from "@tanstack/react-query";
import { Button } from "@/components/ui/button";
import type { AssessedImage } from "@/lib/api/client/evidence";
import { FramedPicture, RegionOutline } from "./framed-picture";

interface Props {
  image: AssessedImage;
  picture: UseQueryResult<HTMLImageElement>;
  pixelated: boolean;
  /** Laid over the image, in place of the checks' regions. */
  children?: ReactNode;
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
  return (
    <FramedPicture
      picture={data}
      alt={image.file}
      pixelated={pixelated}
      className="aspect-square max-h-[68dvh] sm:aspect-5/4"
    >
      {children ||
        image.fit.checks.map(({ check, box }, index) => box && <RegionOutline key={index} box={box} label={check} />)}
    </FramedPicture>
  );
}
