import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Form, Refusal } from "@/components/ui/form";
import type { Edit } from "@/lib/api/client/evidence";
import type { Editor } from "./editable";

interface Props<Name extends string> {
  title: string;
  description?: ReactNode;
  editor: Editor;
  /** Makes the edit from the values of the form's fields. */
  save: (values: Record<Name, string>) => Edit;
  /** Given for something that exists already. */
  remove?: Edit | false | null;
  onClose: () => void;
  children: ReactNode;
}

/** A form that saves one edit. After a refusal it stays open, with what was typed. */
export function EditDialog<Name extends string>({
  editor,
  save,
  remove,
  onClose,
  children,
  ...heading
}: Props<Name>): ReactNode {
  const send = (edit: Edit): void => editor.mutate(edit, { onSuccess: onClose });
  return (
    <Dialog holdsWork open onOpenChange={onClose} {...heading}>
      <Form<Name> className="grid-cols-1" onSubmit={(values) => editor.isPending || send(save(values))}>
        {children}
        <Refusal error={editor.error} />
        <div className="mt-1 flex justify-end gap-2">
          {remove && (
            <Button variant="danger" className="mr-auto" onClick={() => send(remove)}>
              Remove
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Save
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
