"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { BatchReferences } from "@/components/brief/batch-references";
import { RequestNotice } from "@/components/send-back/earlier-round";
import { NewFiles } from "@/components/send-back/new-files";
import { SendBackDialog, type Wish } from "@/components/send-back/send-back-dialog";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { batchQuery, type BatchSummary } from "@/lib/api/client/batches";
import { evidenceQuery } from "@/lib/api/client/evidence";
import {
  refusalReasons,
  signoffMutation,
  signoffQuery,
  type SignoffPreview,
  type SignoffRequest,
} from "@/lib/api/client/signoff";
import { describeGoal } from "@/components/settings/setup-choices";
import { Choice } from "./choice";
import { Folds } from "./folds";
import { ChangedNotice, useSeen } from "./seen";
import { useSight } from "./shown-picture";
import { Signed, Stale } from "./signed";
import { SignoffForm } from "./signoff-form";

const NO_WISH: Wish = { text: "", regions: [] };

function Decision({ batch }: { batch: BatchSummary }): ReactNode {
  const batchId = batch.id;
  const [chosen, setChosen] = useState<string[]>([]);
  const [isSendingBack, setSendingBack] = useState(false);
  const [wish, setWish] = useState(NO_WISH);
  const query = useQuery(signoffQuery(batchId, chosen));
  const evidence = useQuery(evidenceQuery(batchId));
  const signOff = useMutation(signoffMutation(batchId));
  const seen = useSeen(
    batchId,
    query.data && {
      subject: query.data.subject,
      goal: describeGoal(query.data.goal),
      winners: chosen.length > 0 || query.isPlaceholderData ? null : query.data.winners.map(({ file }) => file),
    },
  );
  const showing = { sight: useSight(), pixelated: batch.kind === "pixel" };
  const notes = signOff.data?.notes ?? [];

  function showDialog(isOpen: boolean): void {
    signOff.reset();
    setSendingBack(isOpen);
  }
  function send(request: SignoffRequest): void {
    if (signOff.isPending || !seen.holds) return;
    signOff.mutate(request, {
      onSuccess() {
        setSendingBack(false);
        setChosen([]);
        setWish(NO_WISH);
      },
    });
  }
  const unsigned = (preview: SignoffPreview): ReactNode => (
    <>
      {preview.sentBack && <RequestNotice sentBack={preview.sentBack} />}
      <Choice
        preview={preview}
        images={evidence.data?.images ?? []}
        chosen={chosen}
        onChange={setChosen}
        {...showing}
      />
      {!isSendingBack && <ChangedNotice seen={seen} />}
      <SignoffForm
        batchId={batchId}
        preview={preview}
        sight={showing.sight}
        busy={signOff.isPending || query.isPlaceholderData || !seen.holds}
        onSignOff={send}
        onSendBack={evidence.isSuccess && (() => showDialog(true))}
      />
      {isSendingBack && evidence.data ? (
        <SendBackDialog
          batchId={batchId}
          wish={wish}
          onWish={setWish}
          preview={preview}
          evidence={evidence.data}
          seen={seen}
          error={signOff.error}
          onSignOff={send}
          onClose={() => showDialog(false)}
        />
      ) : (
        signOff.error && <Notice tone="bad" title="The sign-off was refused" items={refusalReasons(signOff.error)} />
      )}
    </>
  );
  return (
    <Loaded query={query}>
      {(preview) => (
        <>
          {preview.signoff?.stale && <Stale batchId={batchId} preview={preview} signoff={preview.signoff} />}
          <NewFiles batchId={batchId} preview={preview} />
          <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_26rem]">
            <Card className="grid grid-cols-1 gap-4 p-4">
              {preview.signoff?.stale === false ? (
                <>
                  <Signed
                    batchId={batchId}
                    preview={preview}
                    signoff={preview.signoff}
                    takesFocus={signOff.isSuccess}
                    {...showing}
                  />
                  {notes.length > 0 && <Notice title="The judge’s own tool may rank otherwise" items={notes} />}
                </>
              ) : (
                unsigned(preview)
              )}
            </Card>
            <div className="grid grid-cols-1 gap-2">
              <BatchReferences
                batchId={batchId}
                kind={batch.kind}
                images={
                  [preview.winners, preview.tied, preview.sentBack?.leaders ?? []].find(({ length }) => length > 0) ??
                  []
                }
                className="rounded-lg border bg-surface p-3 shadow-card"
              />
              <Folds batch={batch} preview={preview} evidence={evidence} />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}

export function SignoffScreen({ batchId }: { batchId: string }): ReactNode {
  return <Loaded query={useQuery(batchQuery(batchId))}>{(batch) => <Decision key={batch.id} batch={batch} />}</Loaded>;
}
