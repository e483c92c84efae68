import { useQueries } from "@tanstack/react-query";
import { pictureQuery, renditionUrl } from "@/lib/api/client/images";
import { SIDES, type RenditionSize } from "@/lib/contract/renditions";
import { firstSize } from "./first-size";
import type { Size } from "./transform";

export interface ViewerImage extends Size {
  /** An image URL from the API. `width` and `height` are the upright original's. */
  url: string;
}

export interface Pictures {
  /** What to draw, once every image is decoded. None appears, or sharpens, before the others. */
  sources: string[] | null;
  failure: { index: number; error: Error } | null;
  /** Whether what is drawn has all the pixels that were asked for. */
  fullPixels: "unwanted" | "loading" | "failed" | "shown";
  retry: () => void;
}

function sizeFor(images: readonly ViewerImage[]): RenditionSize {
  // With no images, as on the server, there is no screen to ask.
  return images.length > 0 ? firstSize(images, screen, devicePixelRatio) : "view";
}

/** Decodes images ahead, once `enabled`, and gives their sources when all are done. They stay decoded for the screen. */
export function usePreload(images: readonly ViewerImage[], enabled: boolean): string[] | null {
  const sources = images.map(({ url }) => renditionUrl(url, sizeFor(images)));
  const views = useQueries({ queries: sources.map((source) => ({ ...pictureQuery(source), enabled })) });
  return images.length > 0 && views.every(({ data }) => data) ? sources : null;
}

/** Decodes the images. Every pixel is fetched for a close look, or where they are drawn larger than they first came. */
export function usePictures(images: readonly ViewerImage[], scales: readonly number[], isClose: boolean): Pictures {
  const size = sizeFor(images);
  const wantsFull =
    isClose || images.some(({ width, height }, index) => Math.max(width, height) * scales[index]! > SIDES[size]);
  const views = useQueries({ queries: images.map(({ url }) => pictureQuery(renditionUrl(url, size))) });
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
      ? images.map((image) => renditionUrl(image.url, full && shrunk.includes(image) ? "full" : size))
      : null,
    failure: failed < 0 ? null : { index: failed, error: views[failed]!.error! },
    fullPixels: full ? "shown" : wantsFull ? pending : "unwanted",
    retry: () => [...views, ...fulls].filter(({ error }) => error).forEach(({ refetch }) => void refetch()),
  };
}
