import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { DownloadButton } from "@/components/ui/button";
import { formatTime } from "@/components/ui/wording";
import type { BatchSummary } from "@/lib/api/client/batches";
import { judgementUrl, type SignoffPreview } from "@/lib/api/client/signoff";

export function Record({
  batch,
  preview: { history, subject },
}: {
  batch: BatchSummary;
  preview: SignoffPreview;
}): ReactNode {
  return (
    <div className="grid grid-cols-1 justify-items-start gap-3 text-sm">
      {history.length > 0 && (
        <ol className="space-y-2">
          {history.map(({ event, round, by, at, automatic, reason }, index) => (
            <li key={index} className="border-l-2 pl-3 wrap-anywhere">
              <p className="font-medium">
                Round {round}: {event}
              </p>
              <p className="text-xs text-muted">
                {automatic ? "Automatic" : by} · {formatTime(at)}
              </p>
              {reason && <p>{reason}</p>}
            </li>
          ))}
        </ol>
      )}
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1 wrap-anywhere [&>dd]:font-mono [&>dd]:text-xs [&>dt]:text-muted">
        <dt>Fingerprint</dt>
        <dd>{subject}</dd>
        <dt>Verdict</dt>
        <dd>
          {batch.name}/{batch.work}/verdict.json
        </dd>
      </dl>
      <p className="text-muted">
        Every sign-off and reopening is appended to JUDGEMENT.md, beside the verdict.{" "}
        <code className="text-xs text-ink">tiebreak verify</code> checks one from the folder alone.
      </p>
      {history.length > 0 && (
        <DownloadButton href={judgementUrl(batch.id)}>
          <Download />
          JUDGEMENT.md
        </DownloadButton>
      )}
    </div>
  );
}
