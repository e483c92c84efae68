import type { ReactNode } from "react";
import { Field, Select, Textarea } from "@/components/ui/field";
import type { Finding } from "@/lib/api/client/evidence";
import { LIMITS } from "@/lib/contract/limits";

const TEXTS = [
  { name: "evidence", label: "Evidence", placeholder: "What you see, and where" },
  { name: "repair", label: "Repair", placeholder: "What should change" },
  { name: "verify", label: "How to verify it", placeholder: "How to tell that the repair worked" },
] as const;

/** Named as a finding's keys are. */
export function FindingFields({ finding }: { finding: Finding | undefined }): ReactNode {
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Field label="Severity">
          <Select name="severity" defaultValue={finding?.severity ?? "minor"}>
            <option value="blocker">Blocker</option>
            <option value="major">Major</option>
            <option value="minor">Minor</option>
          </Select>
        </Field>
        <Field label="Whose fault">
          <Select name="class" defaultValue={finding?.class}>
            <option value="image fault">Image fault</option>
            <option value="brief gap">Brief gap</option>
            <option value="intent mismatch">Intent mismatch</option>
          </Select>
        </Field>
      </div>
      {TEXTS.map(({ name, label, placeholder }) => (
        <Field key={name} label={label}>
          <Textarea
            name={name}
            rows={2}
            required
            maxLength={LIMITS.noteLength}
            placeholder={placeholder}
            defaultValue={finding?.[name]}
          />
        </Field>
      ))}
    </>
  );
}
