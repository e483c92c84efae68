"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { count } from "@/components/ui/wording";
import { batchQuery } from "@/lib/api/client/batches";
import { lostRulingsMutation } from "@/lib/api/client/lost-rulings";

export function LostRulingsNotice({ batchId }: { batchId: string }): ReactNode {
  const { data: batch } = useQuery(batchQuery(batchId));
  const { mutate, isPending, error } = useMutation(lostRulingsMutation(batchId));
  const [isAsking, setAsking] = useState(false);
  if (!batch?.lostRulings) return null;
  const rulings = count(batch.lostRulings, "ruling");
  function letGo(): void {
    setAsking(false);
    mutate("let go");
  }
  return (
    <Notice
      tone="warn"
      title={`This batch’s folder has lost ${rulings}`}
      className="mb-4"
      actions={
        <>
          <Button variant="primary" disabled={isPending} onClick={() => mutate("put back")}>
            Put them back
          </Button>
          <Button disabled={isPending} onClick={() => setAsking(true)}>
            Let them go
          </Button>
        </>
      }
    >
      Its files were replaced, perhaps by an older copy, but Tiebreak still has what people decided. Nobody is asked
      those questions again until you choose.
      {error && <p className="mt-1 font-medium text-bad">That did not work: {error.message}.</p>}
      <Dialog
        open={isAsking}
        onOpenChange={setAsking}
        title={`Let ${rulings} go?`}
        description="The votes behind them are withdrawn, and reviewers are asked those questions again. This cannot be undone."
        actions={
          <>
            <Button onClick={() => setAsking(false)}>Cancel</Button>
            <Button variant="danger" onClick={letGo}>
              Let them go
            </Button>
          </>
        }
      />
    </Notice>
  );
}
