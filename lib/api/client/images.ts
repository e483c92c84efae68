export type RenditionSize = "thumb" | "view" | "full";

/** One size of an image URL that the API gave. */
export function renditionUrl(url: string, size: RenditionSize): string {
  return size === "view" ? url : `${url}${url.includes("?") ? "&" : "?"}size=${size}`;
}
