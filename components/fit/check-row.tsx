import { Scale, SquareDashedMousePointer, Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Choices } from "@/components/ui/choices";
import { Refusal } from "@/components/ui/form";
import { IconButton } from "@/components/ui/icon-button";
import { edits, type Check, type Fault } from "@/lib/api/client/evidence";
import { useEditor, type Editable } from "./editable";
import { EditDialog } from "./edit-dialog";
import { FaultFields } from "./fault-fields";

const ANSWERS = [
  { value: true, label: "Pass", tone: "good" },
  { value: false, label: "Fail", tone: "bad" },
  { value: null, label: "Unknown", tone: "warn" },
] as const;

interface Props {
  editable: Editable;
  image: string;
  name: string;
  /** Absent for a check that only other images have. */
  check: Check | undefined;
  onMark: (check: Check) => void;
}

function sourceOf(check: Check | undefined): string {
  if (!check) return "Not answered for this image";
  const { by, judge, pass } = check;
  if (!by) return "The judge’s answer";
  if (!judge) return `Added by ${by}`;
  const said = ANSWERS.find(({ value }) => value === judge.pass)!.label.toLowerCase();
  return judge.pass === pass ? `Confirmed by ${by}` : `Corrected by ${by}; the judge said ${said}`;
}

function FaultDialog({
  editable,
  image,
  check,
  onClose,
}: Pick<Props, "editable" | "image"> & { check: Check; onClose: () => void }): ReactNode {
  const mismatch = "passes, but works against what the brief is for. That goes to whoever wrote the brief.";
  return (
    <EditDialog<"class" | "why">
      title={check.pass ? "An intent mismatch" : "Whose fault is it?"}
      description={`“${check.check}” ${check.pass ? mismatch : "fails."}`}
      editor={useEditor(editable)}
      save={(values) => edits.classCheck(image, { ...values, check: check.check } as Fault)}
      remove={check.fault && edits.unclassCheck(image, check.check)}
      onClose={onClose}
    >
      <FaultFields check={check} />
    </EditDialog>
  );
}

export function CheckRow({ editable, image, name, check, onMark }: Props): ReactNode {
  const editor = useEditor(editable);
  const [isClassing, setClassing] = useState(false);
  const disabled = !editable.canEdit;
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 gap-y-1 px-3.5 py-2.5">
      <p className="font-medium wrap-anywhere">{name}</p>
      <Choices
        label={name}
        choices={ANSWERS}
        value={check?.pass}
        disabled={disabled}
        onChoose={(pass) =>
          editor.mutate(edits.answerCheck(image, { check: name, pass, box: check?.box ?? undefined }))
        }
      />
      <div className="col-span-2 flex items-center">
        <p className="mr-auto text-xs wrap-anywhere text-muted">
          {sourceOf(check)}
          {check?.region && ` · ${check.region}`}
        </p>
        {check && !editable.evidence.locked && (
          <div role="group" aria-label={`More for ${name}`} className="-my-1 -mr-1 flex">
            {check.by && (
              <IconButton
                icon={Undo2}
                label="Take this answer back"
                onClick={() => editor.mutate(edits.withdrawCheck(image, name))}
              />
            )}
            {check.pass !== null && (
              <IconButton
                icon={Scale}
                label={check.pass ? "Note an intent mismatch" : "Say whose fault it is"}
                disabled={disabled}
                onClick={() => setClassing(true)}
              />
            )}
            <IconButton
              icon={SquareDashedMousePointer}
              label="Mark its region"
              disabled={disabled}
              onClick={() => onMark(check)}
            />
          </div>
        )}
      </div>
      {check?.fault && (
        <p className="col-span-2 mt-1.5 rounded-md bg-subtle px-2.5 py-1.5 text-sm wrap-anywhere first-letter:uppercase">
          <span className="font-medium">{check.fault.class}:</span> {check.fault.why}
        </p>
      )}
      <Refusal error={editor.error} className="col-span-2 mt-2" />
      {check && isClassing && (
        <FaultDialog editable={editable} image={image} check={check} onClose={() => setClassing(false)} />
      )}
    </li>
  );
}
