import { Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useDraft } from "@/components/shell/use-draft";
import { Button, LinkButton } from "@/components/ui/button";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { openQuestions } from "@/components/ui/wording";
import type { SignoffPreview, SignoffRequest } from "@/lib/api/client/signoff";
import { LIMITS } from "@/lib/contract/limits";
import { someOf } from "@/lib/contract/wording/some-of";
import { Gate } from "./gate";
import { stillBlocking, type Sight } from "./shown-picture";

/** What the form itself asks for, and the gate therefore need not list. */
const ASKED_HERE = ["dead-heat", "reason-needed", "both-bad"];
const NAMED = 6;

interface Props {
  batchId: string;
  preview: SignoffPreview;
  sight: Sight;
  busy: boolean;
  onSignOff: (request: SignoffRequest) => void;
  /** False until the evidence has come. */
  onSendBack: false | (() => void);
}

/** A tick that holds only for what was on screen when it was made. */
function useTick(about: string): [boolean, (event: { target: { checked: boolean } }) => void] {
  const [ticked, setTicked] = useState<string | null>(null);
  return [ticked === about, ({ target }) => setTicked(target.checked ? about : null)];
}

function NotCompared({ images }: { images: SignoffPreview["uncompared"] }): ReactNode {
  if (images.length === 0) return null;
  const files = images.map(({ file, verdict }) => (verdict === "DOES NOT FIT" ? `${file} (does not fit)` : file));
  return <Notice title="Not yet compared">{someOf(files, { most: NAMED })}</Notice>;
}

export function SignoffForm({ batchId, preview, sight, busy, onSignOff, onSendBack }: Props): ReactNode {
  const { subject, winners, needsAcceptOpen } = preview;
  const chosen = winners.map(({ file }) => file);
  const [acceptOpen, tickOpen] = useTick(subject);
  const [confirmBothBad, tickBothBad] = useTick(JSON.stringify(chosen));
  const [typed, setReason] = useDraft<string>("reason", batchId, ...winners.map(({ sha256 }) => sha256));
  const reason = typed ?? "";
  const has = (code: string): boolean => preview.blockers.some((blocker) => blocker.code === code);
  const blockers = stillBlocking(preview.blockers, sight).filter(({ code }) => !ASKED_HERE.includes(code));
  const isReady =
    blockers.length === 0 &&
    !has("dead-heat") &&
    winners.every(({ sha256 }) => sight.of(sha256) === "shown") &&
    (!has("reason-needed") || reason.trim() !== "") &&
    (!has("both-bad") || confirmBothBad) &&
    (!needsAcceptOpen || acceptOpen);
  const open = openQuestions(preview);
  return (
    <>
      {has("reason-needed") && (
        <Field label="Reason for this choice" hint="The ranking stays as it was computed.">
          <Input value={reason} maxLength={LIMITS.noteLength} onChange={(event) => setReason(event.target.value)} />
        </Field>
      )}
      <Gate tone="bad" title="In the way of accepting" blockers={blockers} />
      <Gate tone="warn" title="Look at this before you accept" blockers={preview.cautions} />
      <NotCompared images={preview.uncompared} />
      {needsAcceptOpen && (
        <Notice
          tone="warn"
          title="The goal is not settled"
          actions={<LinkButton href={`/batches/${batchId}/review`}>Review</LinkButton>}
        >
          <Checkbox label="Sign off anyway" checked={acceptOpen} onChange={tickOpen} className="mt-1" />
        </Notice>
      )}
      {has("both-bad") && (
        <Notice tone="warn" title="The winner was voted “both bad” in one of its pairs">
          <Checkbox
            label="It is good enough all the same"
            checked={confirmBothBad}
            onChange={tickBothBad}
            className="mt-1"
          />
        </Notice>
      )}
      <div className="flex gap-2">
        <Button
          variant="primary"
          size="lg"
          className="flex-1"
          disabled={!isReady || busy}
          onClick={() =>
            onSignOff({
              subject,
              chosen,
              acceptOpen,
              confirmBothBad,
              reason: has("reason-needed") ? reason : undefined,
            })
          }
        >
          Sign off
        </Button>
        <Button size="lg" disabled={!onSendBack} onClick={onSendBack || undefined}>
          <Undo2 />
          {preview.repairsLeft > 0 ? "Send back…" : "Reject…"}
        </Button>
      </div>
      <p className="-mt-2 text-xs text-muted">
        Signing off accepts the winner and makes verdict.json final.
        {open && ` With ${open} left open, whatever nobody ruled on stays as the judge left it.`}
      </p>
    </>
  );
}
