import clsx from "clsx";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./tone";

interface Choice<Value> {
  value: Value;
  label: ReactNode;
  /** Its colour while it is chosen. */
  tone?: Tone;
}

interface Props<Value> {
  label: string;
  choices: readonly Choice<Value>[];
  value: Value | undefined;
  /** Also called for the one that is chosen already, which confirms it. */
  onChoose: (value: Value) => void;
  disabled?: boolean;
  className?: string;
}

/** A row of buttons, of which at most one is pressed. */
export function Choices<Value>({ label, choices, value, onChoose, disabled, className }: Props<Value>): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      className={clsx("inline-flex gap-0.5 rounded-md border bg-surface p-0.5", className)}
    >
      {choices.map((choice) => (
        <button
          key={String(choice.value)}
          type="button"
          aria-pressed={choice.value === value}
          disabled={disabled}
          onClick={() => onChoose(choice.value)}
          className={clsx(
            "h-6.5 flex-auto rounded-sm px-2.5 text-sm font-medium whitespace-nowrap disabled:cursor-default",
            choice.value !== value && "text-muted enabled:hover:bg-subtle enabled:hover:text-ink disabled:opacity-50",
            choice.value === value && [
              "ring-1 ring-current/25 ring-inset",
              choice.tone ? TONES[choice.tone] : "bg-pressed text-ink",
            ],
          )}
        >
          {choice.label}
        </button>
      ))}
    </div>
  );
}
