import path from "node:path";
import { isNetworkPath } from "../disk/file-names.ts";

/** More would only let one long path cost many look-ups; the search of the folder finds deeper files. */
const MOST_SEGMENTS = 8;

function segmentsOf(hint: string): string[] {
  return hint.split(/[\\/]+/).filter((segment) => segment !== "" && segment !== ".");
}

/** Where under the batch's folder a recorded path may mean: each of its endings, longest first. */
export function pathsInside(root: string, hint: string): string[] {
  const segments = segmentsOf(hint).slice(-MOST_SEGMENTS);
  const clean = segments.slice(segments.lastIndexOf("..") + 1);
  return clean.map((_, start) => path.join(root, ...clean.slice(start)));
}

/** Where else it may mean: the path itself, or relative to the batch's folder or any folder above. */
export function pathsOutside(root: string, hint: string): string[] {
  const written = hint.replaceAll("\\", "/");
  if (isNetworkPath(hint)) return [];
  if (path.isAbsolute(written)) return [written];
  const paths = [path.resolve(root, written)];
  for (let folder = root; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    paths.push(path.resolve(path.dirname(folder), written));
  }
  return paths;
}

/** The best name for an image that was not found: what follows the folder's own name, else the file's name. */
export function guessFile(root: string, hint: string): string {
  const segments = segmentsOf(hint);
  const folder = segments.lastIndexOf(path.basename(root), -2);
  return segments.slice(folder < 0 ? -1 : folder + 1).join("/");
}
