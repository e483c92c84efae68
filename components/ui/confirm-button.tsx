"use client";

import { useState, type ReactNode } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";

interface Props {
  action: string;
  /** What it is done to. */
  target: string;
  consequence: string;
  onConfirm: () => void;
}

/** A row's button that says what will follow, and asks. */
export function ConfirmButton({ action, target, consequence, onConfirm }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  function confirm(): void {
    setOpen(false);
    onConfirm();
  }
  return (
    <>
      <Button variant="ghost" size="sm" aria-label={`${action} ${target}`} onClick={() => setOpen(true)}>
        {action}
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        title={<span className="wrap-anywhere">{`${action} ${target}?`}</span>}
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
