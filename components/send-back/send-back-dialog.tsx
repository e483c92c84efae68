import { useRef, type ReactNode } from "react";
import { nameOf } from "@/components/fit/editable";
import { FaultFields } from "@/components/fit/fault-fields";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Thumbnail } from "@/components/ui/thumbnail";
import { count } from "@/components/ui/wording";
import type { Evidence, Fault } from "@/lib/api/client/evidence";
import { refusalReasons, type SignoffPreview, type SignoffRequest } from "@/lib/api/client/signoff";
import { checkKey } from "@/lib/contract/faults";
import { LIMITS } from "@/lib/contract/limits";
import { ChangedNotice, type Seen } from "./seen";

interface Props {
  preview: SignoffPreview;
  evidence: Evidence;
  seen: Seen;
  error: Error | null;
  onSignOff: (request: SignoffRequest) => void;
  onClose: () => void;
}

export function SendBackDialog({
  preview: { subject, round, repairsLeft },
  evidence,
  seen,
  error,
  onSignOff,
  onClose,
}: Props): ReactNode {
  const result = useRef<"sent back" | "rejected">("sent back");
  const failed = evidence.images.flatMap((image) =>
    image.fit.checks
      .filter(({ pass }) => pass === false)
      .map((check) => ({ image, check, prefix: `${image.sha256} ${checkKey(check.check)} ` })),
  );
  const fixes = evidence.fixes.length + (evidence.composition ? 1 : 0);
  function submit(values: Record<string, string>): void {
    const faults = failed.flatMap(({ image, check, prefix }) => {
      const [why, faultClass] = [values[`${prefix}why`]?.trim(), values[`${prefix}class`] as Fault["class"]];
      const isNew = why !== check.fault?.why || faultClass !== check.fault?.class;
      return why && isNew ? [{ file: image.file, check: check.check, class: faultClass, why }] : [];
    });
    onSignOff({ subject, result: result.current, reason: values.reason, faults });
  }
  return (
    <Dialog
      holdsWork
      open
      wide={failed.length > 0}
      onOpenChange={onClose}
      title={repairsLeft > 0 ? "Send the batch back" : "Reject the batch"}
      description={`It goes with ${count(fixes, "fix", "fixes")} and ${count(evidence.findings.length, "finding")}. ${
        repairsLeft > 0
          ? `This is round ${round} of ${round + repairsLeft}.`
          : "This was the last round. Everything is kept."
      }`}
    >
      <Form className="grid-cols-1" onSubmit={submit}>
        {failed.map(({ image, check, prefix }) => (
          <div
            key={prefix}
            role="group"
            aria-label={`${nameOf(image)} fails ${check.check}`}
            className="flex gap-x-4 gap-y-2 border-t pt-4 max-sm:flex-col"
          >
            <Thumbnail src={image.missing ? null : image.image} alt="" className="h-28 rounded-md sm:size-36" />
            <div className="grid min-w-0 flex-1 grid-cols-1 gap-2">
              <p className="font-medium wrap-anywhere">
                {nameOf(image)} <span className="font-normal text-muted">fails</span> {check.check}
              </p>
              <FaultFields check={check} prefix={prefix} />
            </div>
          </div>
        ))}
        <Field label="Note for the record (optional)" className={failed.length > 0 ? "border-t pt-4" : undefined}>
          <Textarea name="reason" rows={2} maxLength={LIMITS.noteLength} />
        </Field>
        <ChangedNotice seen={seen} />
        {error && <Notice tone="bad" title="The sign-off was refused" items={refusalReasons(error)} />}
        {/* Enter presses the first submit button, which must be the milder one. */}
        <div className="flex flex-row-reverse gap-2">
          {repairsLeft > 0 && (
            <Button
              type="submit"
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
            variant="danger"
            formNoValidate
            disabled={!seen.holds}
            className="mr-auto"
            onClick={() => (result.current = "rejected")}
          >
            Reject
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
