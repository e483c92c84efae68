import type { Gathered, StudyImagesQuery } from "../schemas/study-images.ts";
import { send, type PickedFile, type Sending } from "./exchange.ts";
import { withQuery } from "./transport.ts";

export type { Gathered };

export function addToStudy(files: readonly PickedFile[], query: StudyImagesQuery, sending: Sending): Promise<Gathered> {
  const form = new FormData();
  for (const { path, file } of files) form.append("file", file, path);
  return send(withQuery("/studies/images", query), form, sending);
}
