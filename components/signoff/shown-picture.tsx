import clsx from "clsx";
import { ImageOff } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Candidate } from "@/lib/api/client/evidence";
import type { Blocker } from "@/lib/api/client/signoff";

/** Which pictures have come, and which could not. */
export interface Sight {
  of: (sha256: string | undefined) => "shown" | "failed" | undefined;
  report: (sha256: string, state: "shown" | "failed") => void;
}

export function useSight(): Sight {
  const [states, setStates] = useState<Record<string, "shown" | "failed">>({});
  return {
    of: (sha256) => states[sha256 ?? ""],
    report: (sha256, state) => setStates((before) => ({ ...before, [sha256]: state })),
  };
}

/** The server's word that a winner was never shown holds on this page only for a picture that failed. */
export function stillBlocking(blockers: readonly Blocker[], sight: Sight): Blocker[] {
  return blockers.filter(({ code, image }) => code !== "not-shown" || sight.of(image) === "failed");
}

interface Props {
  image: Candidate;
  sight: Sight;
  pixelated: boolean;
  lazy?: boolean;
  className?: string;
}

/** An image at a size that counts as being shown it. */
export function ShownPicture({ image, sight, pixelated, lazy, className }: Props): ReactNode {
  // An address that no cache has, since the server knows of a showing only by being asked for the image.
  const [visit] = useState(() => Math.random().toString(36).slice(2));
  return (
    <span className={clsx("relative grid place-items-center overflow-hidden bg-stage", className)}>
      {image.missing || sight.of(image.sha256) === "failed" ? (
        <ImageOff role="img" aria-label={`${image.file} cannot be shown`} />
      ) : (
        <img
          src={`${image.image}?size=original&visit=${visit}`}
          alt={image.file}
          loading={lazy ? "lazy" : "eager"}
          draggable={false}
          onLoad={() => sight.report(image.sha256, "shown")}
          onError={() => sight.report(image.sha256, "failed")}
          className={clsx("absolute inset-0 size-full object-contain", pixelated && "[image-rendering:pixelated]")}
        />
      )}
    </span>
  );
}
