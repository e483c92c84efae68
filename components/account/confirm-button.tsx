"use client";

import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";

interface Props {
  action: string;
  /** What it is done to. */
  subject: string;
  consequence: string;
  onConfirm: () => void;
}

/** A row's button that says what will follow, and asks. */
export function ConfirmButton({ action, subject, consequence, onConfirm }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  function confirm(): void {
    setOpen(false);
    onConfirm();
  }
  return (
    <>
      <Button variant="ghost" size="sm" aria-label={`${action} ${subject}`} onClick={() => setOpen(true)}>
        {action}
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        title={<span className="wrap-anywhere">{`${action} ${subject}?`}</span>}
        description={consequence}
        actions={
          <>
            <Button onClick={() => setOpen(false)}>Cancel</Button>
            <Button variant="danger" onClick={confirm}>
              {action}
            </Button>
          </>
        }
      />
    </>
  );
}
