import { useMutation } from "@tanstack/react-query";
import { Archive, ArchiveRestore, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Refusal } from "@/components/ui/form";
import { IconButton } from "@/components/ui/icon-button";
import { archiveMutation, deleteBatchMutation, type BatchSummary } from "@/lib/api/client/batches";

function DeleteButton({ batch }: { batch: BatchSummary }): ReactNode {
  const router = useRouter();
  const [isAsking, setAsking] = useState(false);
  const remove = useMutation(deleteBatchMutation);
  return (
    <>
      <IconButton icon={Trash2} label="Delete this batch" onClick={() => setAsking(true)} />
      <Dialog
        open={isAsking}
        onOpenChange={setAsking}
        title={<span className="wrap-anywhere">Delete {batch.name}?</span>}
        description="The images that were uploaded or pushed go from the server, with every look, ruling and sign-off. Files that came there another way stay. This cannot be undone."
        actions={
          <>
            <Button onClick={() => setAsking(false)}>Cancel</Button>
            <Button
              variant="danger"
              disabled={remove.isPending || remove.isSuccess}
              onClick={() => remove.mutate(batch, { onSuccess: () => router.replace("/") })}
            >
              Delete
            </Button>
          </>
        }
      >
        {remove.error && <Refusal error={remove.error} />}
      </Dialog>
    </>
  );
}

/** Archiving one batch, bringing it back, and deleting it. */
export function Housekeeping({ batch }: { batch: BatchSummary }): ReactNode {
  const archive = useMutation(archiveMutation);
  if (batch.readOnly) return null;
  const isArchived = batch.stage === "archived";
  const press = {
    disabled: archive.isPending,
    onClick: () => archive.mutate({ batches: [batch.id], archived: !isArchived }),
  };
  const refusal = archive.error ?? archive.data?.refused[0];
  return (
    <>
      {batch.received && <DeleteButton batch={batch} />}
      {isArchived ? (
        <Button {...press}>
          <ArchiveRestore />
          Bring back
        </Button>
      ) : (
        <IconButton icon={Archive} label="Archive this batch" {...press} />
      )}
      {refusal && <Refusal error={new Error(refusal.message)} />}
    </>
  );
}
