"use client";

import { Upload } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ImportForm } from "./import/import-form";

interface Props {
  /** Null for a study. */
  batchId: string | null;
  button: string;
  title: string;
  description: string;
}

function FormDialog({ batchId, button, ...texts }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Upload /> {button}
      </Button>
      <Dialog wide holdsWork closesFreely open={open} onOpenChange={setOpen} {...texts}>
        <ImportForm batchId={batchId} onLeave={() => setOpen(false)} />
      </Dialog>
    </>
  );
}

export function ImportDialog({ batchId }: { batchId: string }): ReactNode {
  return (
    <FormDialog
      batchId={batchId}
      button="Import"
      title="Import comparisons"
      description="A table, JSON Lines or a Label Studio export that names images of this batch. You see what it will change before anything is written."
    />
  );
}

export function ArenaDialog(): ReactNode {
  return (
    <FormDialog
      batchId={null}
      button="Import a table"
      title="Import an arena table"
      description="Rows with a prompt, two models and a winner become a study, with a batch for each prompt. You see what it will change before anything is written."
    />
  );
}
