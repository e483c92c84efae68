"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useState, type FormEvent, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { Field, Input, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { count } from "@/components/ui/wording";
import { invalidateBatch } from "@/lib/api/client/batches";
import { importComparisons, type ImportQuery, type ImportResult } from "@/lib/api/client/exchange";

export function ImportDialog({ batchId }: { batchId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Upload /> Import
      </Button>
      <Dialog
        holdsWork
        closesFreely
        open={open}
        onOpenChange={setOpen}
        title="Import comparisons"
        description="CSV or JSON Lines with left, right and winner, LMArena’s columns, or a Label Studio export. The names are image files of this batch."
      >
        <ImportForm batchId={batchId} />
      </Dialog>
    </>
  );
}

function ImportForm({ batchId }: { batchId: string }): ReactNode {
  const client = useQueryClient();
  const importing = useMutation({
    mutationFn: (form: FormData) => {
      const { file, ...query } = Object.fromEntries(form);
      return importComparisons(batchId, file as File, query as ImportQuery);
    },
    onSuccess: () => invalidateBatch(client, batchId),
  });
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (!importing.isPending) importing.mutate(new FormData(event.currentTarget));
  }
  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-4">
      <Field label="File">
        <input
          type="file"
          name="file"
          required
          className="w-full min-w-0 text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:px-3 file:font-medium file:text-ink"
        />
      </Field>
      <Field label="Each row is">
        <Select name="votes">
          <option value="">One look of a judge, in that order</option>
          <option value="true">A person’s vote; the majority rules</option>
        </Select>
      </Field>
      <Disclosure title="Columns and encoding">
        <Options />
      </Disclosure>
      {importing.error && (
        <Notice tone="bad" title="The file was refused">
          <p className="first-letter:uppercase">{importing.error.message}</p>
        </Notice>
      )}
      {importing.data && <Imported result={importing.data} />}
      <Button type="submit" variant="primary" className="justify-self-end" aria-disabled={importing.isPending}>
        {importing.isPending ? "Importing…" : "Import the file"}
      </Button>
    </form>
  );
}

/** Each is labelled with its flag too, since the server's messages name those. */
function Options(): ReactNode {
  const label = (text: string, flag: string): ReactNode => (
    <>
      {text} <code className="text-xs font-normal text-muted">--{flag}</code>
    </>
  );
  return (
    <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
      <Field label={label("Left column", "left")}>
        <Input name="left" placeholder="left" />
      </Field>
      <Field label={label("Right column", "right")}>
        <Input name="right" placeholder="right" />
      </Field>
      <Field label={label("Winner column", "winner")}>
        <Input name="winner" placeholder="winner" />
      </Field>
      <Field label={label("It holds", "winner-is")}>
        <Select name="winnerIs">
          <option value="">Sides or names</option>
          <option value="side">Sides</option>
          <option value="name">Names</option>
        </Select>
      </Field>
      <Field label={label("Who chose", "judge")}>
        <Input name="judge" placeholder="imported" />
      </Field>
      <Field label={label("Encoding", "encoding")}>
        <Input name="encoding" placeholder="UTF-8" />
      </Field>
    </div>
  );
}

function Imported({ result }: { result: ImportResult }): ReactNode {
  const { rows, added, changedRanking, keptAside, abstained, warnings } = result;
  const sentences = [
    added.looks + changedRanking > 0 &&
      `${changedRanking > 0 ? count(changedRanking, "look") : "No look"} changed the ranking.`,
    keptAside > 0 &&
      `${count(keptAside, "look")} ${keptAside === 1 ? "was" : "were"} kept aside for the judge’s report.`,
    abstained > 0 && `${count(abstained, "pair")} to review.`,
  ];
  const parts = [added.looks > 0 && count(added.looks, "look"), added.rulings > 0 && count(added.rulings, "ruling")];
  const what = parts.find(Boolean) || (added.pairs > 0 ? count(added.pairs, "pair") : "nothing new");
  return (
    <Notice
      tone={warnings.length > 0 ? "warn" : "good"}
      title={`Read ${count(rows, "row")}, and added ${what}`}
      items={warnings}
    >
      {sentences.filter(Boolean).join(" ")}
    </Notice>
  );
}
