import { useQueries } from "@tanstack/react-query";
import { pictureQuery, renditionUrl } from "@/lib/api/client/images";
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

/** Decodes images ahead, once `enabled`, and says whether all are done. They stay decoded when they come on screen. */
export function usePreload(images: readonly ViewerImage[], enabled: boolean): boolean {
  const views = useQueries({ queries: images.map(({ url }) => ({ ...pictureQuery(url), enabled })) });
  return images.length > 0 && views.every(({ data }) => data);
}

/** Decodes the images. `wantsFull` asks for every pixel where the usual size has fewer. */
export function usePictures(images: readonly ViewerImage[], wantsFull: boolean): Pictures {
  const views = useQueries({ queries: images.map(({ url }) => pictureQuery(url)) });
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
      ? images.map((image) => renditionUrl(image.url, full && shrunk.includes(image) ? "full" : "view"))
      : null,
    failure: failed < 0 ? null : { index: failed, error: views[failed]!.error! },
    fullPixels: full ? "shown" : wantsFull ? pending : "unwanted",
    retry: () => [...views, ...fulls].filter(({ error }) => error).forEach(({ refetch }) => void refetch()),
  };
}
