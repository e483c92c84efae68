import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { imageIn, nameOf, useEditor, type Editable } from "@/components/fit/editable";
import { EditDialog } from "@/components/fit/edit-dialog";
import { Button, LinkButton } from "@/components/ui/button";
import { edits, type Candidate, type Evidence, type Finding } from "@/lib/api/client/evidence";
import { FindingFields } from "./finding-fields";
import { FindingRow } from "./finding-row";

interface Editing {
  image: string;
  finding?: Evidence["findings"][number];
}

function FindingDialog({
  editable,
  image,
  finding,
  onClose,
}: Editing & { editable: Editable; onClose: () => void }): ReactNode {
  return (
    <EditDialog<keyof Finding>
      title={finding ? "Edit the finding" : "New finding"}
      description="A blocker or a major finding keeps its image from being accepted."
      editor={useEditor(editable)}
      save={(values) => edits.saveFinding({ ...(values as Finding), image }, finding?.key)}
      remove={finding && edits.withdrawFinding(finding.key)}
      onClose={onClose}
    >
      <FindingFields finding={finding} />
    </EditDialog>
  );
}

/** Those of one image, or of all. A new one is written only beside its image. */
export function Findings({ editable, image }: { editable: Editable; image?: Candidate }): ReactNode {
  const { evidence, canEdit } = editable;
  const [editing, setEditing] = useState<Editing | null>(null);
  const findings = evidence.findings.filter((finding) => !image || finding.image === image.sha256);
  return (
    <>
      <ul className="divide-y">
        {findings.map((finding) => (
          <FindingRow
            key={finding.key}
            finding={finding}
            about={image ? finding.by : `${nameOf(imageIn(evidence, finding.image)!)} · ${finding.by}`}
            onEdit={!evidence.locked && (() => setEditing({ image: finding.image, finding }))}
          />
        ))}
        {findings.length === 0 && (
          <li className="pb-3 text-sm text-muted">
            None. A finding says what is wrong, how to repair it, and how to verify the repair.
          </li>
        )}
      </ul>
      {image ? (
        <Button disabled={!canEdit} onClick={() => setEditing({ image: image.sha256 })}>
          <Plus />
          Add finding
        </Button>
      ) : (
        <LinkButton href={`/batches/${editable.batchId}/fit`}>Look at the images</LinkButton>
      )}
      {editing && <FindingDialog editable={editable} {...editing} onClose={() => setEditing(null)} />}
    </>
  );
}
