import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import type { Check } from "@/lib/api/client/evidence";
import { LIMITS } from "@/lib/contract/limits";

const ANSWERS = [
  { value: "brief gap", answer: "Yes, or in doubt", meaning: "A brief gap, for the brief’s writer" },
  { value: "image fault", answer: "No", meaning: "An image fault, for the image’s maker" },
];

interface Props {
  check: Check;
  prefix?: string;
  /** With no reason given, the check stays unclassed. */
  optional?: boolean;
}

/** Asks whose fault a check is. The fields are named `class` and `why`, after `prefix`. */
export function FaultFields({ check: { pass, fault }, prefix = "", optional }: Props): ReactNode {
  return (
    <>
      {pass ? (
        <input type="hidden" name={`${prefix}class`} value="intent mismatch" />
      ) : (
        <fieldset className="grid min-w-0 gap-2 text-sm sm:grid-flow-col sm:auto-cols-fr">
          <legend className="mb-2">
            Could careful people read the brief differently, or does it contradict itself?
          </legend>
          {ANSWERS.map(({ value, answer, meaning }) => (
            <label key={value} className="flex gap-2 rounded-md border px-2.5 py-2 has-checked:border-ink">
              <input
                type="radio"
                name={`${prefix}class`}
                value={value}
                defaultChecked={value === (fault?.class ?? "brief gap")}
                className="mt-0.5 size-4 shrink-0 accent-ink"
              />
              <span>
                <span className="block font-medium">{answer}</span>
                <span className="block text-xs text-muted">{meaning}</span>
              </span>
            </label>
          ))}
        </fieldset>
      )}
      <Field label="Why, in one sentence">
        <Input
          name={`${prefix}why`}
          required={!optional}
          maxLength={LIMITS.noteLength}
          defaultValue={fault?.why}
          autoComplete="off"
        />
      </Field>
    </>
  );
}
