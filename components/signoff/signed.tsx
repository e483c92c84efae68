import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { EarlierWinner, RequestNotice } from "@/components/send-back/earlier-round";
import { Button, DownloadButton } from "@/components/ui/button";
import { Refusal } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { formatTime } from "@/components/ui/wording";
import { exportUrl, type SignoffState } from "@/lib/api/client/batches";
import { reopenMutation, type SignoffPreview } from "@/lib/api/client/signoff";
import { Winners, type Showing } from "./winners";

const TONES = { accepted: "good", "sent back": "warn", rejected: "bad" } as const;

interface Props {
  batchId: string;
  preview: SignoffPreview;
  signoff: SignoffState;
}

function signature({ automatic, by, at }: SignoffState): string {
  return `${automatic ? "automatically" : `by ${by}`}, ${formatTime(at)}`;
}

export function Stale({ batchId, preview, signoff }: Props): ReactNode {
  const reopen = useMutation(reopenMutation(batchId));
  return (
    <div className="mb-4 grid gap-2">
      <Notice
        tone="warn"
        title="The batch has changed since it was signed off"
        items={preview.differences}
        actions={
          <Button disabled={reopen.isPending} onClick={() => reopen.mutate()}>
            Reopen for review
          </Button>
        }
      >
        It was {signoff.result} {signature(signoff)}, and that no longer holds.
      </Notice>
      <Refusal error={reopen.error} />
    </div>
  );
}

export function Signed({
  batchId,
  preview,
  signoff,
  takesFocus,
  ...showing
}: Props & Showing & { takesFocus: boolean }): ReactNode {
  const reopen = useMutation(reopenMutation(batchId));
  const download = useRef<HTMLAnchorElement>(null);
  const { sentBack } = preview;
  const reason = preview.history.at(-1)?.reason;
  // The button that had the focus has just gone.
  useEffect(() => {
    if (takesFocus) download.current?.focus({ preventScroll: true });
  }, [takesFocus]);
  return (
    <>
      <Notice
        tone={TONES[signoff.result]}
        title={signoff.result === "sent back" ? "Waiting for new images" : `Signed off: ${signoff.result}`}
      >
        <p>
          It was {signoff.result} {signature(signoff)}.
        </p>
        {reason && reason !== sentBack?.request?.text && <p className="mt-1">“{reason}”</p>}
        {sentBack && (
          <p className="mt-1">
            The next round opens when the judge or a push adds an image, and you can add files to the folder yourself.
          </p>
        )}
      </Notice>
      {sentBack && <RequestNotice sentBack={sentBack} />}
      {sentBack?.leaders[0] ? (
        <EarlierWinner sentBack={sentBack} image={sentBack.leaders[0]} pixelated={showing.pixelated} />
      ) : (
        <Winners images={preview.winners} {...showing} />
      )}
      <div className="flex flex-wrap gap-2">
        <DownloadButton
          ref={download}
          href={exportUrl(batchId, "verdict")}
          variant="primary"
          size="lg"
          className="flex-1"
        >
          <Download />
          Download verdict.json
        </DownloadButton>
        <Button size="lg" className="max-sm:flex-1" disabled={reopen.isPending} onClick={() => reopen.mutate()}>
          Reopen for review
        </Button>
      </div>
      <Refusal error={reopen.error} />
    </>
  );
}
