import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FramedPicture, RegionOutline } from "@/components/fit/framed-picture";
import { Notice } from "@/components/ui/notice";
import { Thumbnail } from "@/components/ui/thumbnail";
import type { Candidate } from "@/lib/api/client/evidence";
import { pictureQuery } from "@/lib/api/client/images";
import type { SignoffPreview } from "@/lib/api/client/signoff";

type SentBack = NonNullable<SignoffPreview["sentBack"]>;

export function RequestNotice({ sentBack: { request, round, by } }: { sentBack: SentBack }): ReactNode {
  if (!request) return null;
  const regions = request.regions.map(({ file, region }) => `On ${file}: ${region}`);
  return (
    <Notice
      tone="accent"
      title={`What should change, as ${by} asked in round ${round}`}
      items={regions.length > 0 ? regions : undefined}
    >
      <p dir="auto" className="whitespace-pre-line">
        {request.text}
      </p>
    </Notice>
  );
}

interface Props {
  sentBack: SentBack;
  image: Candidate;
  pixelated: boolean;
}

/** An image that led when the batch was sent back, with the regions that were marked on it. */
export function EarlierWinner({ sentBack: { round, request, leaders }, image, pixelated }: Props): ReactNode {
  const picture = useQuery({ ...pictureQuery(image.image), enabled: !image.missing, retry: false });
  const size = "aspect-4/3 max-h-[46dvh] w-full rounded-md";
  return (
    <figure>
      {image.missing || picture.isError ? (
        <Thumbnail src={null} alt={image.file} className={size} />
      ) : (
        <FramedPicture picture={picture.data} alt={image.file} pixelated={pixelated} className={size}>
          {request?.regions.map(
            ({ sha256, box }, index) => sha256 === image.sha256 && <RegionOutline key={index} box={box} />,
          )}
        </FramedPicture>
      )}
      <figcaption className="mt-2 flex flex-wrap items-center gap-x-2">
        <span className="font-medium wrap-anywhere">{image.file}</span>
        <span className="text-xs text-muted">
          {leaders.length > 1 ? "among the leaders" : "the winner"} of round {round}
        </span>
      </figcaption>
    </figure>
  );
}
