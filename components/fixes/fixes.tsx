import { Pencil, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { imageIn, nameOf, type Editable } from "@/components/fit/editable";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import type { Candidate, Fix } from "@/lib/api/client/evidence";
import { FixDialog } from "./fix-dialog";
import { PROMPT_BOX, PromptDiff } from "./prompt-diff";

/** The judge does not say what its prompt replaces, so its own diff is shown as it stands. */
function Prompt({ prompt: { from, text, diff } }: { prompt: NonNullable<Fix["prompt"]> }): ReactNode {
  if (from !== null) return <PromptDiff from={from} text={text} />;
  return (
    <p className={PROMPT_BOX}>
      {text}
      <span className="block text-muted">{diff}</span>
    </p>
  );
}

function FixRow({ fix, on, onEdit }: { fix: Fix; on: Candidate | undefined; onEdit: false | (() => void) }): ReactNode {
  return (
    <li className="grid grid-cols-1 gap-1 py-3 text-sm wrap-anywhere first:pt-0">
      <div className="flex items-center gap-2">
        <Badge className="capitalize">{fix.channel || "no channel"}</Badge>
        <span className="mr-auto text-xs text-muted">
          {[on && nameOf(on), fix.by ?? "the judge", fix.prompt?.model].filter(Boolean).join(" · ")}
        </span>
        {onEdit && <IconButton icon={Pencil} label="Edit this fix" className="-my-1.5" onClick={onEdit} />}
      </div>
      <p>{fix.fix}</p>
      {fix.prompt && <Prompt prompt={fix.prompt} />}
      {fix.judge !== null && fix.judge !== fix.fix && <p className="text-xs text-muted">The judge said: {fix.judge}</p>}
    </li>
  );
}

/** Those of one image, or of all. */
export function Fixes({ editable, image }: { editable: Editable; image?: Candidate }): ReactNode {
  const { evidence, canEdit } = editable;
  const [editing, setEditing] = useState<{ image: string | null; fix?: Fix } | null>(null);
  const fixes = evidence.fixes.filter((fix) => !image || fix.image === image.sha256);
  return (
    <>
      <ul className="divide-y">
        {fixes.map((fix) => (
          <FixRow
            key={fix.key}
            fix={fix}
            on={image ? undefined : imageIn(evidence, fix.image)}
            onEdit={!evidence.locked && (() => setEditing({ image: fix.image, fix }))}
          />
        ))}
        {fixes.length === 0 && (
          <li className="pb-3 text-sm text-muted">None. A fix tells whoever makes the images what to change next.</li>
        )}
      </ul>
      <Button disabled={!canEdit} onClick={() => setEditing({ image: image?.sha256 ?? null })}>
        <Plus />
        Add fix
      </Button>
      {editing && <FixDialog editable={editable} {...editing} onClose={() => setEditing(null)} />}
    </>
  );
}
