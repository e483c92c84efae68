import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useDraft } from "@/components/shell/use-draft";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { edits, type AssessedImage, type Check } from "@/lib/api/client/evidence";
import { checkKey } from "@/lib/contract/faults";
import { LIMITS } from "@/lib/contract/limits";
import { CheckRow } from "./check-row";
import { useEditor, type Editable } from "./editable";

interface Props {
  editable: Editable;
  image: AssessedImage;
  onMark: (check: Check) => void;
}

/** Every check of the batch, answered for this image or not. */
export function Checks({ editable, image: { sha256, fit }, onMark }: Props): ReactNode {
  const editor = useEditor(editable);
  const [typed, setTyped] = useDraft<string>("check", editable.batchId);
  const own = new Map(fit.checks.map((check) => [checkKey(check.check), check]));
  // By name, so that answering moves no row.
  const names = editable.evidence.checks.toSorted((x, y) => x.localeCompare(y));
  function add({ check }: { check: string }): void {
    if (own.has(checkKey(check))) setTyped(null);
    else editor.mutate(edits.answerCheck(sha256, { check, pass: null }), { onSuccess: () => setTyped(null) });
  }
  return (
    <>
      <ul aria-label="Checks" className="divide-y">
        {names.map((name) => (
          <CheckRow
            key={checkKey(name)}
            editable={editable}
            image={sha256}
            name={name}
            check={own.get(checkKey(name))}
            onMark={onMark}
          />
        ))}
        {names.length === 0 && (
          <li className="px-3.5 py-3 text-sm text-muted">
            No checks yet. A check is one thing that the brief asks for, and is offered for every image.
          </li>
        )}
      </ul>
      {!editable.evidence.locked && (
        <Form<"check"> className="grid-cols-[minmax(0,1fr)_auto] gap-x-2 border-t px-3.5 py-3" onSubmit={add}>
          <Input
            name="check"
            aria-label="New check"
            placeholder="What must it show?"
            required
            maxLength={LIMITS.noteLength}
            autoComplete="off"
            value={typed ?? ""}
            onChange={({ target }) => setTyped(target.value)}
            disabled={!editable.canEdit}
          />
          <Button type="submit" disabled={!editable.canEdit}>
            <Plus />
            Add check
          </Button>
          <Refusal error={editor.error} className="col-span-2" />
        </Form>
      )}
    </>
  );
}
