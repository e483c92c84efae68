import { API_ROOT } from "../../contract/api-root.ts";
import { errorCode } from "../../contract/error.ts";
import type { RenditionSize } from "../../contract/renditions.ts";
import type { Query } from "./query.ts";
import { fetchOrThrow, isTransient } from "./transport.ts";

export const RETRY_PICTURE_MS = 3000;

/** One size of an image URL that the API gave. */
export function renditionUrl(url: string, size: RenditionSize): string {
  return size === "view" ? url : `${url}${url.includes("?") ? "&" : "?"}size=${size}`;
}

/** A decoded image. While it is held, an <img> with its URL paints at once; it goes with its last user. */
export function pictureQuery(url: string): Query<HTMLImageElement> {
  return {
    queryKey: ["picture", url],
    queryFn: () => decode(url),
    staleTime: Infinity,
    gcTime: 0,
    refetchInterval: ({ state }) => isTransient(state.error) && RETRY_PICTURE_MS,
  };
}

async function tryToDecode(url: string): Promise<HTMLImageElement | null> {
  const picture = new Image();
  picture.src = url;
  // Chromium refuses to decode ahead what exceeds its budget, yet paints it.
  await picture.decode().catch(() => undefined);
  return picture.naturalWidth > 0 ? picture : null;
}

async function decode(url: string): Promise<HTMLImageElement> {
  // An image element is not told why it failed. If a request does not fail, the connection has just come back.
  const picture = (await tryToDecode(url)) ?? (await fetchOrThrow(url).then(() => tryToDecode(url)));
  if (!picture) throw new Error("The browser could not decode it.");
  return picture;
}

/**
 * Sends a lead's ruling on images that are on screen. The browser may have drawn them from its cache, filled under
 * another account or database, so that the server saw no request. Then it fetches them afresh and sends again.
 */
export function withImagesShown(
  batchId: string,
  hashes: readonly string[],
  send: () => Promise<unknown>,
): Promise<unknown> {
  return send().catch(async (error: unknown) => {
    if (errorCode(error) !== "not-shown") throw error;
    for (const hash of hashes)
      await fetchOrThrow(`${API_ROOT}/batches/${batchId}/images/${hash}?uncached=${Date.now()}`);
    return send();
  });
}
