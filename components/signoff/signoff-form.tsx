"use client";

import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Thumbnail } from "@/components/ui/thumbnail";
import { openQuestions } from "@/components/ui/wording";
import type { SignoffPreview, SignoffRequest } from "@/lib/api/client/signoff";

interface Props {
  batchId: string;
  preview: SignoffPreview;
  busy: boolean;
  onSignOff: (request: SignoffRequest) => void;
}

export function SignoffForm({ batchId, preview, busy, onSignOff }: Props): ReactNode {
  const { subject, tied, winners, needsAcceptOpen } = preview;
  const leaders = tied.length > 0 ? tied : winners;
  const blockers = preview.blockers.filter(({ code }) => code !== "not-shown" && code !== "dead-heat");
  const [acceptOpen, setAcceptOpen] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const deadHeat = leaders.length > 1;
  const open = openQuestions(preview);
  const refused = blockers.length > 0 || (needsAcceptOpen && !acceptOpen) || (deadHeat && chosen === undefined);
  return (
    <>
      <fieldset className={clsx("grid min-w-0 gap-3", deadHeat && "grid-cols-2")}>
        <legend className="mb-2 text-sm text-muted">
          {deadHeat ? "A dead heat: choose the winner" : "The winner"}
        </legend>
        {leaders.map(({ file, image }) => (
          <div key={file}>
            <Thumbnail src={image} alt={file} size="view" className="aspect-4/3 rounded-md" />
            <label className="mt-2 flex items-center gap-2 font-medium wrap-anywhere">
              {deadHeat && (
                <input
                  type="radio"
                  name="chosen"
                  className="size-4 shrink-0 accent-ink"
                  onChange={() => setChosen(file)}
                />
              )}
              {file}
            </label>
          </div>
        ))}
      </fieldset>
      {blockers.length > 0 && (
        <Notice tone="bad" title="This blocks the sign-off" items={blockers.map(({ message }) => message)} />
      )}
      {open && (
        <Notice
          tone="warn"
          title={`${open} still open`}
          actions={<LinkButton href={`/batches/${batchId}/review`}>Review</LinkButton>}
        >
          Pairs that nobody ruled on stay abstained in the verdict.
        </Notice>
      )}
      {needsAcceptOpen && (
        <Checkbox
          label="Sign off anyway"
          checked={acceptOpen}
          onChange={(event) => setAcceptOpen(event.target.checked)}
        />
      )}
      <Button
        variant="primary"
        size="lg"
        disabled={refused || busy}
        onClick={() => onSignOff({ subject, acceptOpen, chosen: chosen === undefined ? undefined : [chosen] })}
      >
        Sign off
      </Button>
    </>
  );
}
