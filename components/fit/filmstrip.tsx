import clsx from "clsx";
import { useEffect, useRef, type ReactNode } from "react";
import { ShortcutHints } from "@/components/keys/shortcut-hints";
import { FileName } from "@/components/ui/file-name";
import { Thumbnail } from "@/components/ui/thumbnail";
import { TONES } from "@/components/ui/tone";
import type { Candidate } from "@/lib/api/client/evidence";
import { nameOf } from "./editable";
import { fitOf } from "./fit-badge";
import { ImageSelect } from "./image-select";
import { FIT_SHORTCUTS } from "./shortcuts";

/** How many images are drawn on each side of the current one. */
const REACH = 30;

interface Props {
  images: readonly Candidate[];
  current: Candidate;
  pixelated: boolean;
  onPick: (sha256: string) => void;
}

export function Filmstrip({ images, current, pixelated, onPick }: Props): ReactNode {
  const strip = useRef<HTMLDivElement>(null);
  useEffect(() => {
    strip.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [current.sha256]);
  const at = images.indexOf(current);
  return (
    <div className="mb-4 flex flex-wrap items-center gap-x-3">
      <div
        ref={strip}
        role="group"
        aria-label="Images, best first"
        className="-m-1 flex min-w-0 flex-1 basis-72 scroll-px-8 gap-2 overflow-x-auto p-1"
      >
        {images.slice(Math.max(0, at - REACH), at + REACH + 1).map((image) => {
          const fit = fitOf(image.verdict);
          return (
            <button
              key={image.sha256}
              type="button"
              aria-pressed={image === current}
              aria-label={`${nameOf(image)}${fit ? `, ${fit.label.toLowerCase()}` : ""}`}
              onClick={() => onPick(image.sha256)}
              className="w-28 shrink-0 overflow-hidden rounded-md border bg-surface hover:border-line-strong aria-pressed:border-ink aria-pressed:ring-1 aria-pressed:ring-ink"
            >
              <Thumbnail
                src={image.missing ? null : image.image}
                alt=""
                cover
                pixelated={pixelated}
                className="h-16 w-full"
              />
              <span
                className={clsx(
                  "flex h-5.5 items-center justify-between px-1.5 text-xs font-medium",
                  fit && TONES[fit.tone],
                )}
              >
                <FileName name={nameOf(image)} />
                {fit && <fit.icon className="size-3" />}
              </span>
            </button>
          );
        })}
      </div>
      {images.length > 1 && <ShortcutHints table={FIT_SHORTCUTS} />}
      {images.length > REACH + 1 && (
        <ImageSelect
          aria-label="Go to an image"
          images={images}
          value={current.sha256}
          onChange={(event) => onPick(event.target.value)}
          className="my-2 w-44"
        />
      )}
    </div>
  );
}
