"use client";

import { useState, type ChangeEvent, type ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { FileForm } from "./file-form";

/** `batchId` is null for a study. Each file that is chosen starts with settings of its own. */
export function ImportForm({ batchId, onLeave }: { batchId: string | null; onLeave: () => void }): ReactNode {
  const [chosen, setChosen] = useState<{ file: File; choice: number }>();
  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    setChosen(file && { file, choice: performance.now() });
  }
  return (
    <div className="grid grid-cols-1 gap-4">
      <Field label="File">
        <input
          type="file"
          onChange={choose}
          className="w-full min-w-0 text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:px-3 file:font-medium file:text-ink"
        />
      </Field>
      {chosen && <FileForm key={chosen.choice} batchId={batchId} onLeave={onLeave} {...chosen} />}
    </div>
  );
}
