import type { ReactNode } from "react";
import { ShownPicture, type Sight } from "@/components/signoff/shown-picture";
import { Thumbnail } from "@/components/ui/thumbnail";
import { baseName } from "@/components/ui/wording";
import type { Contact } from "@/lib/api/client/signoff";

function Figure({ place, file, children }: { place: string; file: string; children: ReactNode }): ReactNode {
  return (
    <figure className="min-w-0">
      {children}
      <figcaption className="truncate px-3.5 pt-2 text-xs text-muted">
        <span className="font-medium text-ink">{place}</span> {baseName(file)}
      </figcaption>
    </figure>
  );
}

/** The winners and the runner-up, side by side at one size. */
export function ContactPictures({
  contact: { winners, runnersUp, kind },
  sight,
}: {
  contact: Contact;
  sight: Sight;
}): ReactNode {
  const pixelated = kind === "pixel";
  return (
    <div className="grid grid-cols-2 gap-x-px gap-y-2">
      {winners.map((image) => (
        <Figure key={image.sha256} place="Winner" file={image.file}>
          <ShownPicture image={image} sight={sight} pixelated={pixelated} lazy className="aspect-5/4" />
        </Figure>
      ))}
      {runnersUp.map(({ sha256, file, image, missing }) => (
        <Figure key={sha256} place={winners.length > 0 ? "Runner-up" : "Level"} file={file}>
          <Thumbnail src={missing ? null : image} alt={file} pixelated={pixelated} className="aspect-5/4 bg-stage!" />
        </Figure>
      ))}
    </div>
  );
}
