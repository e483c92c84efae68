import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { FramedPicture, RegionOutline } from "@/components/fit/framed-picture";
import { ImageSelect } from "@/components/fit/image-select";
import { MIDDLE } from "@/components/fit/region";
import { RegionEditor } from "@/components/fit/region-editor";
import { Button } from "@/components/ui/button";
import type { AssessedImage, Evidence } from "@/lib/api/client/evidence";
import { pictureQuery } from "@/lib/api/client/images";
import type { Box } from "@/lib/contract/box";

export interface Region {
  file: string;
  box: Box;
}

interface Props {
  evidence: Evidence;
  /** The hash of the image to start with. */
  first: string | undefined;
  /** At most one on each image. */
  regions: readonly Region[];
  onChange: (regions: Region[]) => void;
}

function Picture({
  image,
  evidence,
  regions,
  onChange,
  children,
}: Props & { image: AssessedImage; children: ReactNode }): ReactNode {
  const picture = useQuery({ ...pictureQuery(image.image), retry: false });
  const [isMarking, setMarking] = useState(false);
  const box = regions.find(({ file }) => file === image.file)?.box;
  function mark(next: Box | null): void {
    onChange([
      ...regions.filter(({ file }) => file !== image.file),
      ...(next ? [{ file: image.file, box: next }] : []),
    ]);
    setMarking(next !== null);
  }
  const stop = (): void => setMarking(false);
  return (
    <div className="grid grid-cols-1 content-start gap-2">
      {picture.isError ? (
        <p className="text-sm text-muted">This image cannot be shown.</p>
      ) : (
        <FramedPicture
          picture={picture.data}
          alt={image.file}
          pixelated={evidence.kind === "pixel"}
          className="h-52 rounded-md"
        >
          {box &&
            (isMarking ? (
              <RegionEditor check="the change" box={box} onChange={mark} onSave={stop} onCancel={stop} />
            ) : (
              <RegionOutline box={box} />
            ))}
        </FramedPicture>
      )}
      <div className="flex gap-2">
        {children}
        <Button disabled={!picture.data} onClick={() => mark(box ? null : MIDDLE)}>
          {box ? "Remove the region" : "Mark a region"}
        </Button>
      </div>
      {isMarking && (
        <p id="region-keys" className="text-xs text-muted">
          Drag over the picture, or move the box with the arrow keys and resize it with Shift.
        </p>
      )}
    </div>
  );
}

/** Lets the lead point at where a picture should change. */
export function RegionPicker(props: Props): ReactNode {
  const images = props.evidence.images.filter(({ missing }) => !missing);
  const [chosen, setChosen] = useState(props.first);
  const image = images.find(({ sha256 }) => sha256 === chosen) ?? images[0];
  if (!image) return null;
  return (
    <Picture {...props} image={image}>
      <ImageSelect
        aria-label="Picture"
        images={images}
        value={image.sha256}
        onChange={({ target }) => setChosen(target.value)}
        className="min-w-0 flex-1"
      />
    </Picture>
  );
}
