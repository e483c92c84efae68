import { useMutation, useQuery } from "@tanstack/react-query";
import { Flag } from "lucide-react";
import { useState, type ReactNode } from "react";
import { EditDialog } from "@/components/fit/edit-dialog";
import { Button } from "@/components/ui/button";
import { Field, Select } from "@/components/ui/field";
import { edits, taskEditMutation, taskFindingsQuery, type Finding } from "@/lib/api/client/evidence";
import { FindingFields } from "./finding-fields";
import { FindingRow } from "./finding-row";

interface Props {
  taskId: string;
  /** The names of the task's positions: "Left", "Right". */
  places: readonly string[];
}

function FindingsDialog({ taskId, places, onClose }: Props & { onClose: () => void }): ReactNode {
  const findings = useQuery(taskFindingsQuery(taskId)).data?.findings ?? [];
  const [key, setKey] = useState<string>();
  const finding = findings.find((written) => written.key === key);
  return (
    <EditDialog<keyof Finding | "position">
      title={finding ? "Edit your finding" : "New finding"}
      description="A defect that the lead should know of, whichever image wins."
      editor={useMutation(taskEditMutation(taskId))}
      save={({ position, ...values }) =>
        edits.saveFinding({ ...(values as Finding), position: Number(position) }, finding?.key)
      }
      remove={finding && edits.withdrawFinding(finding.key)}
      onClose={onClose}
    >
      {!finding && findings.length > 0 && (
        <ul aria-label="Your findings on this task" className="divide-y border-b">
          {findings.map((written) => (
            <FindingRow
              key={written.key}
              finding={written}
              about={places[written.position]!}
              onEdit={() => setKey(written.key)}
            />
          ))}
        </ul>
      )}
      <div key={key} className="contents">
        <Field label="Image">
          <Select name="position" required autoFocus defaultValue={finding?.position ?? ""}>
            <option value="" disabled>
              Choose one
            </option>
            {places.map((place, position) => (
              <option key={place} value={position}>
                {place}
              </option>
            ))}
          </Select>
        </Field>
        <FindingFields finding={finding} />
      </div>
    </EditDialog>
  );
}

/** A reviewer's own findings on the images of one task, which go by position alone. */
export function TaskFindings(task: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const written = useQuery(taskFindingsQuery(task.taskId)).data?.findings.length;
  return (
    <>
      <Button size="sm" onClick={() => setOpen(true)}>
        <Flag />
        {written ? `Your findings: ${written}` : "Add a finding"}
      </Button>
      {isOpen && <FindingsDialog {...task} onClose={() => setOpen(false)} />}
    </>
  );
}
