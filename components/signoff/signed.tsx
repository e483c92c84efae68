"use client";

import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button, DownloadButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { formatTime } from "@/components/ui/wording";
import { exportUrl, type SignoffState } from "@/lib/api/client/batches";
import { reopenMutation } from "@/lib/api/client/signoff";

export function Signed({ batchId, signoff }: { batchId: string; signoff: SignoffState }): ReactNode {
  const reopen = useMutation(reopenMutation(batchId));
  return (
    <>
      <Notice tone={signoff.result === "accepted" ? "good" : "warn"} title={`Signed off: ${signoff.result}`}>
        By {signoff.by}, {formatTime(signoff.at)}.
        {signoff.chosen.length > 0 && ` Chosen: ${signoff.chosen.join(", ")}.`}
      </Notice>
      <DownloadButton href={exportUrl(batchId, "verdict")} variant="primary" size="lg">
        <Download />
        Download verdict.json
      </DownloadButton>
      <Button variant="ghost" disabled={reopen.isPending} onClick={() => reopen.mutate()}>
        Reopen for review
      </Button>
      {reopen.error && <Notice tone="bad">{reopen.error.message}</Notice>}
    </>
  );
}
