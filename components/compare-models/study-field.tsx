import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Field, Input, Select } from "@/components/ui/field";
import { choicesQuery } from "@/lib/api/client/leaderboard";

/** No folder is called so. */
const NEW = "/";

export interface Target {
  /** Null for a new study. Empty for the served folder itself. */
  existing: string | null;
  name: string;
}

/** Chooses the study that the images go into. */
export function StudyField({ target, onChange }: { target: Target; onChange: (target: Target) => void }): ReactNode {
  const { data } = useQuery(choicesQuery(""));
  const { existing, name } = target;
  const folders = new Set([...(data?.folders ?? []), existing ?? ""].filter(Boolean));
  return (
    <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
      <Field label="Study">
        <Select
          value={existing ?? NEW}
          onChange={({ target: { value } }) => onChange({ name, existing: value === NEW ? null : value })}
        >
          <option value={NEW}>A new study</option>
          {[...folders].map((folder) => (
            <option key={folder} value={folder}>
              {folder}
            </option>
          ))}
          <option value="">The served folder itself</option>
        </Select>
      </Field>
      {existing === null && (
        <Field label="Name of its folder">
          <Input
            required
            maxLength={200}
            placeholder="such as spring-models"
            value={name}
            onChange={(event) => onChange({ existing, name: event.target.value })}
          />
        </Field>
      )}
    </div>
  );
}
