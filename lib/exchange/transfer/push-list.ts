import { LIMITS } from "../../contract/limits.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { refusedUpload } from "../../folder/creating/staging.ts";
import { RECORDS, VERDICT, WORK_FOLDER } from "../../folder/disk/work-files.ts";
import { refuseTooManyFiles, segmentsOf } from "../upload/entry-names.ts";

export interface PushedFile extends ImageRef {
  size: number;
}

/** The files of a push, checked. */
export interface PushList {
  /** By their names in the work folder. */
  records: Map<string, PushedFile>;
  /** Images, composites and whatever else the work folder holds. */
  others: PushedFile[];
}

/** Such a file would make another batch inside this one. */
function isNestedRecord(segments: readonly string[]): boolean {
  return RECORDS.includes(segments.at(-1)!) && segments.join("/") !== `${WORK_FOLDER}/${segments.at(-1)}`;
}

export function readPushList(files: readonly PushedFile[]): PushList {
  refuseTooManyFiles(files.length);
  const list: PushList = { records: new Map(), others: [] };
  const names = new Set<string>();
  for (const pushed of files) {
    const segments = segmentsOf(pushed.file);
    if (!segments || isNestedRecord(segments)) continue;
    const file = segments.join("/");
    const record = RECORDS.find((name) => file === `${WORK_FOLDER}/${name}`);
    const limit = record ? LIMITS.bytesPerPushedRecord : LIMITS.bytesPerImage;
    if (pushed.size > limit) throw refusedUpload(`${file} is over ${limit} bytes`, "too-large");
    if (names.size === names.add(file).size) throw refusedUpload(`two entries take the place of ${file}`);
    if (record) list.records.set(record, { ...pushed, file });
    else list.others.push({ ...pushed, file });
  }
  if (!list.records.has(VERDICT)) throw refusedUpload(`it has no ${WORK_FOLDER}/${VERDICT}`);
  return list;
}
