import type { Query } from "./query.ts";
import { fetchOrThrow } from "./transport.ts";

export type RenditionSize = "thumb" | "view" | "full";

/** One size of an image URL that the API gave. */
export function renditionUrl(url: string, size: RenditionSize): string {
  return size === "view" ? url : `${url}${url.includes("?") ? "&" : "?"}size=${size}`;
}

/** A decoded image. While it is held, an <img> with its URL paints at once; it goes with its last user. */
export function pictureQuery(url: string): Query<HTMLImageElement> {
  return { queryKey: ["picture", url], queryFn: () => decode(url), staleTime: Infinity, gcTime: 0 };
}

async function decode(url: string): Promise<HTMLImageElement> {
  const picture = new Image();
  picture.src = url;
  // Chromium refuses to decode ahead what exceeds its budget, yet paints it.
  await picture.decode().catch(() => undefined);
  if (picture.naturalWidth > 0) return picture;
  // An image element is not told why it failed.
  await fetchOrThrow(url);
  throw new Error("The browser could not decode it.");
}
