import { useId, useRef, useState, type ReactNode } from "react";
import { Findings } from "@/components/findings/findings";
import { Composer } from "@/components/fixes/composer";
import { Fixes } from "@/components/fixes/fixes";
import { Fold } from "@/components/signoff/fold";
import { ChangedNotice, type Seen } from "@/components/signoff/seen";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import type { Evidence } from "@/lib/api/client/evidence";
import { refusalReasons, type DraftRequest, type SignoffPreview, type SignoffRequest } from "@/lib/api/client/signoff";
import { LIMITS } from "@/lib/contract/limits";
import { FailedChecks, failedChecksIn, faultsIn } from "./failed-checks";
import { PipelinePreview } from "./pipeline-preview";
import { RegionPicker, type Region } from "./region-picker";

/** The page keeps it, so that closing the dialog drops nothing that was typed or drawn. */
export interface Wish {
  text: string;
  regions: Region[];
}

interface Props {
  batchId: string;
  preview: SignoffPreview;
  evidence: Evidence;
  wish: Wish;
  onWish: (wish: Wish) => void;
  seen: Seen;
  error: Error | null;
  onSignOff: (request: SignoffRequest) => void;
  onClose: () => void;
}

export function SendBackDialog({
  batchId,
  preview,
  evidence,
  wish,
  onWish,
  seen,
  error,
  onSignOff,
  onClose,
}: Props): ReactNode {
  const { subject, round, repairsLeft, winners, tied } = preview;
  const formId = useId();
  const result = useRef<"sent back" | "rejected">("sent back");
  const [values, setValues] = useState<Record<string, string>>({});
  const failed = failedChecksIn(evidence);
  const faults = faultsIn(failed, values);
  const isExplained = failed.every(({ check, prefix }) => check.fault || values[`${prefix}why`]?.trim());
  const draft: DraftRequest = { request: wish.text.trim(), regions: wish.regions, faults };
  const editable = { batchId, evidence, canEdit: !evidence.locked };
  const isLast = repairsLeft === 0;

  return (
    <Dialog
      holdsWork
      closesFreely
      open
      wide
      onOpenChange={onClose}
      title={isLast ? "Reject the batch" : "Send the batch back"}
      description={
        isLast ? "This was the last round. Everything is kept." : `This is round ${round} of ${round + repairsLeft}.`
      }
    >
      <div className="grid grid-cols-1 gap-2">
        <Form
          id={formId}
          className="grid-cols-1"
          onChange={setValues}
          onSubmit={() => onSignOff({ subject, result: result.current, ...draft })}
        >
          <div className={isLast ? undefined : "grid grid-cols-1 gap-4 sm:grid-cols-2"}>
            <Field label={isLast ? "Why is it rejected?" : "What should change?"}>
              <Textarea
                autoFocus
                dir="auto"
                rows={isLast ? 3 : 7}
                required={!isExplained}
                maxLength={LIMITS.noteLength}
                value={wish.text}
                onChange={({ target }) => onWish({ ...wish, text: target.value })}
              />
            </Field>
            {!isLast && (
              <RegionPicker
                evidence={evidence}
                first={(winners[0] ?? tied[0])?.sha256}
                regions={wish.regions}
                onChange={(regions) => onWish({ ...wish, regions })}
              />
            )}
          </div>
          <FailedChecks failed={failed} />
        </Form>
        <Fold id="sent-findings" title="Findings" aside={evidence.findings.length || undefined}>
          <Findings editable={editable} />
        </Fold>
        <Fold id="sent-fixes" title="Fixes" aside={evidence.fixes.length || undefined}>
          <Fixes editable={editable} />
        </Fold>
        <Fold id="sent-attempt" title="Next attempt" aside={evidence.composition ? "Composed" : undefined}>
          <Composer editable={editable} />
        </Fold>
        <PipelinePreview batchId={batchId} draft={draft} />
        <ChangedNotice seen={seen} />
        {error && <Notice tone="bad" title="The sign-off was refused" items={refusalReasons(error)} />}
        {/* Enter presses the first submit button, which must be the milder one. */}
        <div className="sticky -bottom-5 -mx-5 -mb-5 flex flex-row-reverse gap-2 border-t bg-surface px-5 py-3">
          {!isLast && (
            <Button
              type="submit"
              form={formId}
              variant="primary"
              disabled={!seen.holds}
              onClick={() => (result.current = "sent back")}
            >
              Send back
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            form={formId}
            variant="danger"
            formNoValidate
            disabled={!seen.holds}
            className="mr-auto"
            onClick={() => (result.current = "rejected")}
          >
            Reject
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
