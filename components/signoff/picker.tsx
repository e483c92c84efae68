import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { nameOf } from "@/components/fit/editable";
import { fitOf } from "@/components/fit/fit-badge";
import { Pager } from "@/components/ui/pager";
import { Thumbnail } from "@/components/ui/thumbnail";
import type { Candidate } from "@/lib/api/client/evidence";
import { ShownPicture } from "./shown-picture";
import { Caption, type Showing } from "./winners";

const PAGE = 24;

interface Props extends Showing {
  legend: string;
  images: readonly Candidate[];
  /** Large enough to judge by, and to count as shown. */
  large: boolean;
  several: boolean;
  /** Hashes. */
  chosen: readonly string[];
  onChange: (chosen: string[]) => void;
}

export function Picker({ legend, images, large, several, chosen, onChange, ...showing }: Props): ReactNode {
  const [offset, setOffset] = useState(0);
  function toggle(sha256: string): void {
    if (!several) onChange([sha256]);
    else onChange(chosen.includes(sha256) ? chosen.filter((other) => other !== sha256) : [...chosen, sha256]);
  }
  return (
    <fieldset className="min-w-0">
      <legend className="mb-2 text-sm font-medium">{legend}</legend>
      <div className={clsx("grid gap-2", large ? "grid-cols-1 sm:grid-cols-2" : "grid-cols-2 sm:grid-cols-4")}>
        {images.slice(offset, offset + PAGE).map((image) => (
          <label
            key={image.sha256}
            className="cursor-pointer overflow-hidden rounded-md border has-checked:border-ink has-checked:ring-1 has-checked:ring-ink"
          >
            <span aria-hidden>
              {large ? (
                <ShownPicture image={image} {...showing} className="aspect-square w-full" />
              ) : (
                <Thumbnail
                  src={image.missing ? null : image.image}
                  alt=""
                  pixelated={showing.pixelated}
                  className="aspect-4/3"
                />
              )}
            </span>
            <span className="flex gap-2 p-2 text-sm">
              <input
                type={several ? "checkbox" : "radio"}
                name="chosen"
                checked={chosen.includes(image.sha256)}
                onChange={() => toggle(image.sha256)}
                className="mt-0.5 size-4 shrink-0 accent-ink"
              />
              {large ? (
                <Caption image={image} />
              ) : (
                <span className="min-w-0 text-xs leading-5">
                  <span className="block truncate font-medium">{nameOf(image)}</span>
                  <span className="block leading-4 text-muted">
                    {[image.rank && `Rank ${image.rank}`, fitOf(image.verdict)?.label.toLowerCase()]
                      .filter(Boolean)
                      .join(", ")}
                  </span>
                </span>
              )}
            </span>
          </label>
        ))}
      </div>
      <Pager label="Pages of images" offset={offset} size={PAGE} total={images.length} onChange={setOffset} />
    </fieldset>
  );
}
