import { Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Choices } from "@/components/ui/choices";
import { Field, Textarea } from "@/components/ui/field";
import { Refusal } from "@/components/ui/form";
import { IconButton } from "@/components/ui/icon-button";
import { edits, type AssessedImage } from "@/lib/api/client/evidence";
import { useEditor, type Editable } from "./editable";
import { EditDialog } from "./edit-dialog";
import { FITS, fitOf } from "./fit-badge";

interface Props {
  editable: Editable;
  image: AssessedImage;
}

function sourceOf({ verdict, by, judgeVerdict }: AssessedImage["fit"]): string {
  if (verdict === null) return "Nobody has judged the fit of this image";
  const source = by ? `Given by ${by}` : verdict === judgeVerdict ? "The judge’s verdict" : "Follows from the checks";
  const judged = fitOf(judgeVerdict)?.label.toLowerCase() ?? judgeVerdict;
  return judged && verdict !== judgeVerdict ? `${source}; the judge said “${judged}”` : source;
}

function HardFailsDialog({ editable, image: { sha256, fit }, onClose }: Props & { onClose: () => void }): ReactNode {
  const failed = fit.checks.filter(({ pass }) => pass === false).map(({ check }) => check);
  return (
    <EditDialog<"fails">
      title="Does not fit"
      editor={useEditor(editable)}
      save={({ fails }) =>
        edits.setFit(sha256, { verdict: "DOES NOT FIT", hardFails: fails.split("\n").filter((line) => line.trim()) })
      }
      onClose={onClose}
    >
      <Field label="Hard fails" hint="What rules the image out, one to a line.">
        <Textarea
          name="fails"
          required
          autoFocus
          defaultValue={(fit.hardFails.length > 0 ? fit.hardFails : failed).join("\n")}
        />
      </Field>
    </EditDialog>
  );
}

export function FitVerdict({ editable, image }: Props): ReactNode {
  const { sha256, fit } = image;
  const editor = useEditor(editable);
  const [asksHardFails, setAsksHardFails] = useState(false);
  return (
    <div className="grid grid-cols-1 gap-2 border-t px-3.5 py-3">
      <Choices
        label="Fit verdict"
        choices={FITS}
        value={fitOf(fit.verdict)?.value}
        disabled={!editable.canEdit}
        onChoose={(verdict) =>
          verdict === "DOES NOT FIT"
            ? setAsksHardFails(true)
            : editor.mutate(edits.setFit(sha256, { verdict, hardFails: [] }))
        }
      />
      {fit.hardFails.length > 0 && (
        <p className="text-sm wrap-anywhere">
          <span className="font-medium">Hard fails:</span> {fit.hardFails.join("; ")}
        </p>
      )}
      <div className="flex items-center justify-between">
        <p className="text-xs text-muted">{sourceOf(fit)}</p>
        {fit.by && !editable.evidence.locked && (
          <IconButton
            icon={Undo2}
            label="Take this verdict back"
            className="-my-2"
            onClick={() => editor.mutate(edits.withdrawFit(sha256))}
          />
        )}
      </div>
      <Refusal error={editor.error} />
      {asksHardFails && <HardFailsDialog editable={editable} image={image} onClose={() => setAsksHardFails(false)} />}
    </div>
  );
}
