import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Refusal } from "@/components/ui/form";
import { Thumbnail } from "@/components/ui/thumbnail";
import { count } from "@/components/ui/wording";
import { editMutation, edits } from "@/lib/api/client/evidence";
import { reopenMutation, type SignoffPreview } from "@/lib/api/client/signoff";

const SHOWN = 24;

/** The images that have come to the folder since the last sign-off, and the one press that lets them in. */
export function NewFiles({
  batchId,
  preview: { newFiles, signoff, round },
}: {
  batchId: string;
  preview: SignoffPreview;
}): ReactNode {
  const reopen = useMutation(reopenMutation(batchId));
  const edit = useMutation(editMutation(batchId));
  if (newFiles.length === 0) return null;
  const them = newFiles.length > 1 ? "them" : "it";
  const next = signoff?.stale ? round : round + 1;
  const join = (): void =>
    signoff ? reopen.mutate() : newFiles.forEach(({ sha256 }) => edit.mutate(edits.join(sha256)));
  return (
    <Card role="group" aria-label="New images" className="mb-4 grid grid-cols-1 gap-3 p-4">
      <div className="flex flex-wrap items-center justify-between gap-3">
        <h2 className="font-semibold">{count(newFiles.length, "new image is", "new images are")} in the folder</h2>
        <Button
          variant={signoff?.result === "accepted" ? "secondary" : "primary"}
          disabled={reopen.isPending || edit.isPending}
          onClick={join}
        >
          {signoff ? `Start round ${next} with ${them}` : `Add ${them} to this round`}
        </Button>
      </div>
      <ul className="flex flex-wrap gap-3">
        {newFiles.slice(0, SHOWN).map(({ sha256, file, image }) => (
          <li key={sha256} className="w-28">
            <Thumbnail src={image} alt={file} className="size-28 rounded-md" />
            <p className="mt-1 text-xs wrap-anywhere">{file}</p>
          </li>
        ))}
        {newFiles.length > SHOWN && (
          <li className="self-center text-sm text-muted">and {newFiles.length - SHOWN} more</li>
        )}
      </ul>
      <Refusal error={reopen.error ?? edit.error} />
    </Card>
  );
}
