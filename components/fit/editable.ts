import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { baseName } from "@/components/ui/wording";
import { editMutation, type Candidate, type Edit, type Evidence } from "@/lib/api/client/evidence";

/** A batch's evidence, as each of its editors gets it. */
export interface Editable {
  batchId: string;
  evidence: Evidence;
  /** False while the batch is closed, or the image at hand is not on screen. */
  canEdit: boolean;
}

export type Editor = UseMutationResult<unknown, Error, Edit>;

export function useEditor({ batchId }: Pick<Editable, "batchId">): Editor {
  return useMutation(editMutation(batchId));
}

export function nameOf({ file }: Pick<Candidate, "file">): string {
  return baseName(file);
}

export function imageIn({ images }: Evidence, sha256: string | null): Evidence["images"][number] | undefined {
  return images.find((image) => image.sha256 === sha256);
}
