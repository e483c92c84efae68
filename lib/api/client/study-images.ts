import type { Gathered, StudyImagesQuery } from "../schemas/study-images.ts";
import { formOf, send, type PickedFile, type Sending } from "./exchange.ts";
import { withQuery } from "./transport.ts";

export type { Gathered };

export function uploadToStudy(
  files: readonly PickedFile[],
  query: StudyImagesQuery,
  sending: Sending,
): Promise<Gathered> {
  return send(withQuery("/studies/images", query), formOf(files), sending);
}
