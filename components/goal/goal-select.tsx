import type { ReactNode } from "react";
import { describeGoal } from "@/components/settings/setup-choices";
import { Field, Select } from "@/components/ui/field";
import type { Goal } from "@/lib/contract/goal";

const USUAL_TOPS = [2, 3, 4, 5, 10, 20];

interface Props {
  goal: Goal;
  /** The size of the batch, which a top must stay under. */
  images: number;
  disabled?: boolean;
  onChange: (goal: Goal) => void;
}

export function GoalSelect({ goal, images, disabled, onChange }: Props): ReactNode {
  const tops = new Set([...USUAL_TOPS.filter((k) => k < images), ...(goal.kind === "top" ? [goal.k] : [])]);
  const goals: Goal[] = [
    { kind: "winner" },
    ...[...tops].sort((x, y) => x - y).map((k): Goal => ({ kind: "top", k })),
    { kind: "everything" },
  ];
  return (
    <Field label="Goal">
      <Select
        value={describeGoal(goal)}
        disabled={disabled}
        onChange={(event) => onChange(goals[event.target.selectedIndex]!)}
      >
        {goals.map(describeGoal).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
    </Field>
  );
}
