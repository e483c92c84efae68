import { useQueries } from "@tanstack/react-query";
import { pictureQuery, renditionUrl } from "@/lib/api/client/images";
import { SIDES } from "@/lib/contract/renditions";
import type { Size } from "./line-up";

export interface ViewerImage extends Size {
  /** An image URL from the API. `width` and `height` are the upright original's. */
  url: string;
  frames?: number;
}

export interface Pictures {
  /** What to draw, once every image is decoded. None appears, or sharpens, before the others. */
  sources: string[] | null;
  failure: { index: number; error: Error } | null;
  /** Whether what is drawn has all the pixels that were asked for. */
  fullPixels: "unwanted" | "loading" | "failed" | "shown";
  retry: () => void;
}

/** Decodes images ahead, once `enabled`, and gives their sources when all are done. They stay decoded for the screen. */
export function usePreload(images: readonly ViewerImage[], enabled: boolean): string[] | null {
  const sources = images.map(({ url }) => renditionUrl(url, "original"));
  const views = useQueries({ queries: sources.map((source) => ({ ...pictureQuery(source), enabled })) });
  return images.length > 0 && views.every(({ data }) => data) ? sources : null;
}

/** Decodes the images. Of one that came shrunk, every pixel is fetched for a close look or a large screen. */
export function usePictures(images: readonly ViewerImage[], scales: readonly number[], isClose: boolean): Pictures {
  const wantsFull =
    isClose || images.some(({ width, height }, index) => Math.max(width, height) * scales[index]! > SIDES.original);
  const views = useQueries({ queries: images.map(({ url }) => pictureQuery(renditionUrl(url, "original"))) });
  const decoded = images.length > 0 && views.every(({ data }) => data);

  const shrunk = decoded ? images.filter(({ width }, index) => views[index]!.data!.naturalWidth < width) : [];
  const fulls = useQueries({
    queries: shrunk.map(({ url }) => ({ ...pictureQuery(renditionUrl(url, "full")), enabled: wantsFull })),
  });
  const full = wantsFull && fulls.every(({ data }) => data);
  const pending = fulls.some(({ error }) => error) ? "failed" : "loading";

  const failed = views.findIndex(({ error }) => error);
  return {
    sources: decoded
      ? images.map((image) => renditionUrl(image.url, full && shrunk.includes(image) ? "full" : "original"))
      : null,
    failure: failed < 0 ? null : { index: failed, error: views[failed]!.error! },
    fullPixels: full ? "shown" : wantsFull ? pending : "unwanted",
    retry: () => [...views, ...fulls].filter(({ error }) => error).forEach(({ refetch }) => void refetch()),
  };
}
