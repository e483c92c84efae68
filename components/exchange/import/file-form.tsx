"use client";

import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { Field, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { invalidateBatch } from "@/lib/api/client/batches";
import { importComparisons, importPreviewQuery, type ImportPreview, type ImportQuery } from "@/lib/api/client/exchange";
import { withQuery } from "@/lib/api/client/transport";
import { PROMPT_IDS, type Layout } from "@/lib/contract/import-mapping";
import { ColumnFields } from "./column-fields";
import { FileOutline } from "./file-outline";
import { additionsOf, forecastOf, Outcome } from "./outcome";
import { Problem } from "./problem";
import { usualColumn } from "./settings";
import { StudyFields } from "./study-fields";
import { TypedInput } from "./typed-input";
import { WinnerValues } from "./winner-values";

interface Props {
  /** Null for a study. */
  batchId: string | null;
  file: File;
  choice: number;
  onLeave: () => void;
}

/** What the first reading of a file suggests for settings that have no default on the server. */
function suggestions({ outline, read }: ImportPreview, isStudy: boolean): ImportQuery {
  const names = outline?.names ?? [];
  const [id, turn] = [usualColumn(names, PROMPT_IDS), usualColumn(names, ["turn"])];
  const group = [id ?? read?.columns.prompt, turn].filter(Boolean).join();
  return { ...(outline?.form === "label-studio" && { votes: "true" }), ...(isStudy && { group }) };
}

/** One file's settings, a preview that follows them, and the button that imports exactly what the preview shows. */
export function FileForm({ batchId, file, choice, onLeave }: Props): ReactNode {
  const client = useQueryClient();
  const isStudy = batchId === null;
  const [settings, setSettings] = useState<ImportQuery>(isStudy ? { folder: file.name.replace(/\.[^.]*$/, "") } : {});
  const [isSuggested, setSuggested] = useState(false);
  const [chosenLayout, setLayout] = useState<Layout>();
  const query = useQuery({ ...importPreviewQuery(batchId, file, choice, settings), placeholderData: keepPreviousData });
  const importing = useMutation({
    mutationFn: () => importComparisons(batchId, file, settings),
    onSuccess: () => (isStudy ? client.invalidateQueries({ queryKey: ["batches"] }) : invalidateBatch(client, batchId)),
  });
  // The fields stay while the server refuses a setting, so that it can be mended.
  const [preview, setPreview] = useState<ImportPreview>();
  if (query.data && query.data !== preview) setPreview(query.data);
  if (preview?.read && !isSuggested) {
    setSuggested(true);
    setSettings({ ...suggestions(preview, isStudy), ...settings });
  }

  if (importing.data) {
    const batches = (
      <LinkButton href={withQuery("/", { path: settings.folder, show: "all" })} onClick={onLeave}>
        Show the batches
      </LinkButton>
    );
    return <Outcome isDone result={importing.data} actions={isStudy && batches} />;
  }
  const error = importing.error ?? query.error;
  const refusal = error && (
    <Notice tone="bad" title="The file was refused">
      <p className="first-letter:uppercase">{error.message}</p>
    </Notice>
  );
  if (!preview)
    return (
      refusal || (
        <p role="status" className="text-sm text-muted">
          Reading the file…
        </p>
      )
    );

  function change(changes: ImportQuery): void {
    importing.reset();
    setSettings((before) => ({ ...before, ...changes }));
  }
  const shared = { settings, preview, change };
  const layout = chosenLayout ?? preview.read?.layout ?? "sides";
  const isAsChosen = !preview.read || preview.read.layout === layout;
  const result = isAsChosen && !query.error ? preview.result : null;
  const isReady = result !== null && additionsOf(result) !== "" && !query.isFetching && !importing.isPending;
  return (
    <>
      <fieldset disabled={importing.isPending} className="grid min-w-0 grid-cols-1 gap-4 **:scroll-mb-20">
        <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
          <Field label="Each row is">
            <Select
              value={settings.votes ?? (settings.bothOrders ? "both" : "")}
              onChange={({ target: { value } }) =>
                change({
                  votes: value === "true" ? value : undefined,
                  bothOrders: value === "both" ? "true" : undefined,
                })
              }
            >
              <option value="">One look of a judge, in that order</option>
              <option value="both">A judge’s result after both orders</option>
              <option value="true">A person’s vote; the majority rules</option>
            </Select>
          </Field>
          <Field label="Name for rows that name nobody">
            <TypedInput
              value={settings.judge}
              placeholder="imported"
              maxLength={200}
              onValue={(judge) => change({ judge })}
            />
          </Field>
        </div>
        <FileOutline {...shared} />
        <ColumnFields {...shared} layout={layout} onLayout={setLayout} isStudy={isStudy} />
        {isAsChosen && <WinnerValues {...shared} />}
        {isStudy && <StudyFields {...shared} />}
        <div aria-busy={query.isFetching} className={clsx("grid grid-cols-1 gap-4", query.isFetching && "grayscale")}>
          {refusal}
          {!isAsChosen && <Notice title="Choose the columns above" />}
          <Problem {...shared} isStudy={isStudy} />
          {result && <Outcome isDone={false} result={result} />}
        </div>
      </fieldset>
      {/* The form is longer than a small window, so its end result stays in sight. */}
      <div className="sticky -bottom-5 -mx-5 -mb-5 flex items-center justify-between gap-3 border-t bg-surface px-5 py-3">
        <p
          aria-hidden
          className={clsx("line-clamp-2 min-w-0 text-sm first-letter:uppercase", result ? "text-muted" : "text-bad")}
        >
          {result ? forecastOf(result) : (error?.message ?? preview.problem?.cause)}
        </p>
        <Button variant="primary" disabled={!isReady} onClick={() => importing.mutate()}>
          {importing.isPending ? "Importing…" : query.isFetching ? "Reading…" : "Import the file"}
        </Button>
      </div>
    </>
  );
}
