import type { KeyboardEvent, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { LIMITS } from "@/lib/contract/limits";
import { CONFIDENCES } from "@/lib/contract/rubric";
import type { Ballot } from "./use-ballot";

function Chips({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-sm font-medium">{legend}</legend>
      <div className="flex flex-wrap gap-1.5">{children}</div>
    </fieldset>
  );
}

interface Props {
  ballot: Ballot;
  /** The criteria of the batch on screen. */
  offered: readonly string[];
  /** Between two tasks. The panel stays, or its note would take the focus from the vote keys on coming back. */
  idle: boolean;
  onClose: () => void;
  /** Further buttons for the task on screen. */
  children: ReactNode;
}

/** Optional remarks, which go with the next vote on the task on screen. */
export function RemarksPanel({ ballot, offered, idle, onClose, children }: Props): ReactNode {
  const { remarks, remark, standing } = ballot;
  const criteria = remarks.criteria ?? [];

  function onNoteKey(event: KeyboardEvent): void {
    const done = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    if (!done || event.nativeEvent.isComposing) return;
    event.preventDefault();
    onClose();
  }

  const chip = (label: string, pressed: boolean, onClick: () => void): ReactNode => (
    <Button key={label} size="sm" aria-pressed={pressed} onClick={onClick} className="max-w-full font-normal">
      <span className="truncate first-letter:uppercase">{label}</span>
    </Button>
  );
  return (
    <section aria-label="Remarks" inert={idle} className="max-h-[26dvh] overflow-y-auto border-b p-3">
      <div className="mx-auto grid max-w-5xl gap-x-8 gap-y-3 md:grid-cols-[1fr_1.2fr_auto]">
        <Field label="Note">
          <Textarea
            // On a phone, the keyboard would cover the images.
            autoFocus={!matchMedia("(pointer: coarse)").matches}
            rows={2}
            maxLength={LIMITS.noteLength}
            placeholder="Goes with your answer. Enter closes."
            value={remarks.note ?? ""}
            onChange={(event) => remark({ note: event.target.value })}
            onKeyDown={onNoteKey}
            className="resize-none"
          />
        </Field>
        <Chips legend="What decided it">
          {offered.map((name) => {
            const chosen = criteria.includes(name);
            return chip(name, chosen, () =>
              remark({ criteria: chosen ? criteria.filter((other) => other !== name) : [...criteria, name] }),
            );
          })}
        </Chips>
        <div className="grid content-start gap-1.5">
          <Chips legend="Confidence">
            {CONFIDENCES.map((level) => {
              const chosen = remarks.confidence === level;
              return chip(level, chosen, () => remark({ confidence: chosen ? undefined : level }));
            })}
          </Chips>
          {children}
          {standing && (
            <Button variant="primary" size="sm" onClick={(event) => ballot.cast(standing, event)}>
              Save with the same answer
            </Button>
          )}
        </div>
      </div>
    </section>
  );
}
