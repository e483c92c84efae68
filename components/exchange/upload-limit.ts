import { count } from "@/components/ui/wording";
import type { PickedFile } from "@/lib/api/client/exchange";
import { LIMITS } from "@/lib/contract/limits";

export const UPLOAD_LIMIT = `${LIMITS.bytesPerUpload / 2 ** 30} GiB and ${count(LIMITS.filesPerUpload, "file")}`;

/** Asked before sending, which would take long only to be refused. */
export function isOverUploadLimit(files: readonly PickedFile[]): boolean {
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  return bytes > LIMITS.bytesPerUpload || files.length > LIMITS.filesPerUpload;
}
