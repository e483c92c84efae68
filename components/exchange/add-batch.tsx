"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { FolderUp, Plus } from "lucide-react";
import Link from "next/link";
import { useRef, useState, type ChangeEvent, type ReactNode } from "react";
import { JudgeForm } from "@/components/judging/judge-form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { count } from "@/components/ui/wording";
import { upload, type PickedFile, type Uploaded } from "@/lib/api/client/exchange";
import { judgingQuery } from "@/lib/api/client/judging";
import { percent } from "@/lib/contract/wording/percent";
import { droppedFiles, pickedFiles } from "./dropped-files";
import { isOverUploadLimit, UPLOAD_LIMIT } from "./upload-limit";
import { useWindowDrop } from "./use-window-drop";
import { ZipEncoding } from "./zip-encoding";

const LINKS_LISTED = 5;

/** A button that opens the drop zone. Holding files over the page opens it too. */
export function AddBatch(): ReactNode {
  const client = useQueryClient();
  const [open, setOpen] = useState(false);
  const [share, setShare] = useState(0);
  const sending = useRef<AbortController>(null);
  const adding = useMutation({
    mutationFn: async ({ picked, encoding }: { picked: PickedFile[] | Promise<PickedFile[]>; encoding?: string }) => {
      setShare(0);
      const { signal } = (sending.current = new AbortController());
      const files = await picked;
      signal.throwIfAborted();
      if (isOverUploadLimit(files)) throw new Error(`The limit is ${UPLOAD_LIMIT}.`);
      return upload(files, { onProgress: setShare, signal }, encoding);
    },
    onSettled: () => client.invalidateQueries({ queryKey: ["batches"] }),
  });
  const model = useQuery(judgingQuery).data?.model;
  const [added, ...others] = adding.data?.batches ?? [];
  const unjudged = model && others.length === 0 && added?.stage === "uncompared" ? { id: added.id, model } : null;
  const isHeldOver = useWindowDrop((transfer) => {
    setOpen(true);
    if (!adding.isPending) adding.mutate({ picked: droppedFiles(transfer) });
  });

  function setOpened(opened: boolean): void {
    // An upload goes on behind a closed dialog, and its result waits to be seen.
    if (!opened && !adding.isPending) adding.reset();
    setOpen(opened);
  }
  function cancel(): void {
    sending.current?.abort();
    adding.reset();
  }

  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus /> {adding.isPending ? `Adding… ${percent(share)}` : "Add a batch"}
      </Button>
      <Dialog
        open={open || isHeldOver}
        onOpenChange={setOpened}
        title="Add a batch"
        description={`Images with the judge’s artwright folder, or images alone ${model ? "to be judged" : "to import comparisons onto"}.`}
        holdsWork={unjudged !== null}
      >
        <div className="grid gap-3">
          <div
            hidden={unjudged !== null && !isHeldOver}
            className={clsx(
              "grid min-h-44 content-center justify-items-center gap-3 rounded-lg border border-dashed p-5 text-center",
              isHeldOver ? "border-accent bg-accent-soft" : "border-line-strong",
            )}
          >
            {adding.isPending ? (
              <Progress share={share} onCancel={cancel} />
            ) : (
              <Choices onPick={(picked) => adding.mutate({ picked })} />
            )}
          </div>
          {adding.error && (
            <Notice tone="bad" title="This could not be added">
              <p className="first-letter:uppercase">{adding.error.message}</p>
            </Notice>
          )}
          {adding.data && <Added batches={adding.data.batches} />}
          {adding.variables &&
            (adding.variables.encoding ? !adding.isPending : Boolean(adding.data?.warnings.length)) && (
              <ZipEncoding
                added={adding.data}
                encoding={adding.variables.encoding}
                onChoose={(encoding) => adding.mutate({ ...adding.variables, encoding })}
              />
            )}
          {unjudged && <JudgeForm key={unjudged.id} {...unjudged} />}
        </div>
      </Dialog>
    </>
  );
}

function Choices({ onPick }: { onPick: (files: PickedFile[]) => void }): ReactNode {
  const zip = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length) onPick(pickedFiles(target.files));
  }
  return (
    <>
      <FolderUp className="size-6! text-muted" />
      <p className="font-medium">Drop a zip or a folder here</p>
      <div className="flex flex-wrap justify-center gap-2">
        <Button onClick={() => zip.current?.click()}>Choose a zip</Button>
        <Button onClick={() => folder.current?.click()}>Choose a folder</Button>
      </div>
      <p className="text-xs text-muted">Up to {UPLOAD_LIMIT}</p>
      <input ref={zip} type="file" hidden accept=".zip" onChange={pick} />
      <input ref={folder} type="file" hidden onChange={pick} {...{ webkitdirectory: "" }} />
    </>
  );
}

function Progress({ share, onCancel }: { share: number; onCancel: () => void }): ReactNode {
  return (
    <>
      <p className="font-medium tabular-nums">{share < 1 ? `Sending… ${percent(share)}` : "Checking and unpacking…"}</p>
      <ProgressBar label="Upload" share={share} />
      <Button disabled={share >= 1} onClick={onCancel}>
        Cancel
      </Button>
    </>
  );
}

function Added({ batches }: Pick<Uploaded, "batches">): ReactNode {
  return (
    <Notice tone="good" title={`Added ${count(batches.length, "batch", "batches")}`}>
      {batches.slice(0, LINKS_LISTED).map(({ id, name }) => (
        <Link key={id} href={`/batches/${id}`} className="link block w-fit py-0.5">
          {name}
        </Link>
      ))}
    </Notice>
  );
}
