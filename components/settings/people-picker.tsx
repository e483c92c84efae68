import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/field";
import type { Person } from "@/lib/api/client/accounts";

interface Props {
  people: Person[];
  chosen: string[];
  onChange: (ids: string[]) => void;
}

export function PeoplePicker({ people, chosen, onChange }: Props): ReactNode {
  const reviewers = people.filter(({ role }) => role === "reviewer");
  if (reviewers.length === 0) return <p className="text-sm text-muted">No reviewer has joined yet.</p>;
  return (
    <fieldset
      aria-label="Chosen people"
      className="grid max-h-48 min-w-0 grid-cols-2 gap-x-4 gap-y-2 overflow-y-auto rounded-md border p-3 wrap-anywhere"
    >
      {reviewers.map(({ id, name }) => (
        <Checkbox
          key={id}
          label={name}
          checked={chosen.includes(id)}
          onChange={(event) =>
            onChange(event.target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))
          }
        />
      ))}
    </fieldset>
  );
}
