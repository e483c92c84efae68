"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { deleteBatchMutation } from "@/lib/api/client/batches";
import type { Uploaded } from "@/lib/api/client/exchange";

/** The code pages in which Windows writes a zip's names. */
const CODE_PAGES = {
  cp850: "Western European",
  cp852: "Central European",
  cp866: "Cyrillic",
  cp737: "Greek",
  cp857: "Turkish",
  cp932: "Japanese",
  cp936: "Chinese, simplified",
  cp950: "Chinese, traditional",
  cp949: "Korean",
};

interface Props {
  /** What the last attempt made, unless it was refused. */
  added?: Uploaded;
  encoding?: string;
  onChoose: (encoding: string) => void;
}

/** Offers to add a zip again with its names read otherwise, in place of the batches that it has just become. */
export function ZipEncoding({ added, encoding, onChoose }: Props): ReactNode {
  const [chosen, setChosen] = useState(encoding ?? "cp850");
  const deleting = useMutation(deleteBatchMutation);
  const replacing = useMutation({
    mutationFn: async () => {
      for (const batch of added?.batches ?? []) await deleting.mutateAsync(batch);
      onChoose(chosen);
    },
  });
  const [warning] = added?.warnings ?? [];
  return (
    <div className="grid gap-3">
      {warning && (
        <Notice tone="warn" title="The names may be garbled">
          <p className="first-letter:uppercase">{warning.slice(0, warning.lastIndexOf("; "))}.</p>
        </Notice>
      )}
      <div className="flex flex-wrap items-end gap-2">
        <Field label="Language of the names" className="min-w-40 flex-1" error={replacing.error?.message}>
          <Select value={chosen} onChange={({ target }) => setChosen(target.value)}>
            {Object.entries(CODE_PAGES).map(([value, language]) => (
              <option key={value} value={value}>
                {language} ({value})
              </option>
            ))}
          </Select>
        </Field>
        <Button disabled={replacing.isPending} onClick={() => replacing.mutate()}>
          {added ? "Replace the upload" : "Add it again"}
        </Button>
      </div>
    </div>
  );
}
