import { parse } from "content-disposition";

/** The name of the file that a route answered with, or null if its answer is no download. */
export function downloadedFile(result: unknown): string | null {
  const header = result instanceof Response ? result.headers.get("Content-Disposition") : null;
  return header?.startsWith("attachment") ? (parse(header).parameters.filename ?? "") : null;
}
