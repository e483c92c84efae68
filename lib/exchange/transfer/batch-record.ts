import type { ImageRef } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { JOURNAL, MATCHES, OTHER_LOOKS, PAIRS, VERDICT, WORK_FOLDER } from "../../folder/disk/work-files.ts";
import { bundleContents } from "../../folder/results/bundle-contents.ts";

/** What a pull brings: the text of each record at one moment, and the images that they are about. */
export interface BatchRecord {
  pairs: string;
  matches: string;
  otherLooks: string;
  journal: string;
  verdict: string;
  images: ImageRef[];
  references: (ImageRef & { label: string })[];
}

export async function recordOf(batch: Batch): Promise<BatchRecord> {
  const contents = await bundleContents(batch);
  const text = (name: string): string => {
    const bytes = contents.get(`${WORK_FOLDER}/${name}`);
    return Buffer.isBuffer(bytes) ? bytes.toString() : "";
  };
  const { images, locations } = await batch.snapshot();
  return {
    pairs: text(PAIRS),
    matches: text(MATCHES),
    otherLooks: text(OTHER_LOOKS),
    journal: text(JOURNAL),
    verdict: text(VERDICT),
    images: images.map(({ file, sha256 }) => ({ file, sha256 })),
    references: locations.references.map(({ file, sha256, label }) => ({ file, sha256, label })),
  };
}
