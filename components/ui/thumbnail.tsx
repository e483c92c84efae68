"use client";

import clsx from "clsx";
import { ImageOff } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { renditionUrl, RETRY_PICTURE_MS } from "@/lib/api/client/images";
import type { RenditionSize } from "@/lib/contract/renditions";

interface Props {
  /** An image URL from the API, or null for an image that is missing. */
  src: string | null;
  alt: string;
  size?: RenditionSize;
  /** Fill the box and crop, where the picture is only a reminder. */
  cover?: boolean;
  pixelated?: boolean;
  /** Gives the box its size and corners. */
  className?: string;
}

export function Thumbnail({
  src,
  alt,
  size = "thumb",
  cover,
  pixelated,
  className = "size-10 rounded-md",
}: Props): ReactNode {
  const [failed, setFailed] = useState<string | null>(null);
  const tries = useRef(0);
  useEffect(() => {
    if (failed === null) return;
    // Ever more slowly, since the file may be damaged for good.
    const timer = setTimeout(() => setFailed(null), RETRY_PICTURE_MS * 2 ** Math.min(tries.current++, 10));
    return () => clearTimeout(timer);
  }, [failed]);
  return (
    <span className={clsx("relative flex shrink-0 items-center justify-center overflow-hidden bg-subtle", className)}>
      {src === null || failed === src ? (
        <ImageOff role="img" aria-label={`${alt || "The image"} cannot be shown`} className="text-muted" />
      ) : (
        <img
          src={renditionUrl(src, size)}
          alt={alt}
          loading="lazy"
          decoding="async"
          draggable={false}
          onError={() => setFailed(src)}
          className={clsx(
            "absolute inset-0 size-full",
            cover ? "object-cover" : "object-contain",
            pixelated && "[image-rendering:pixelated]",
          )}
        />
      )}
    </span>
  );
}
