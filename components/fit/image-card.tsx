import type { UseQueryResult } from "@tanstack/react-query";
import { Maximize2 } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Refusal } from "@/components/ui/form";
import { edits, type AssessedImage, type Check } from "@/lib/api/client/evidence";
import { renditionUrl } from "@/lib/api/client/images";
import type { Box } from "@/lib/contract/box";
import { nameOf, useEditor, type Editable } from "./editable";
import { FitStage } from "./fit-stage";
import { MIDDLE } from "./region";
import { RegionEditor } from "./region-editor";

interface Props {
  editable: Editable;
  image: AssessedImage;
  picture: UseQueryResult<HTMLImageElement>;
  /** The check whose region is being marked. */
  marking: Check | undefined;
  onMarked: () => void;
}

export function ImageCard({ editable, image, picture, marking, onMarked }: Props): ReactNode {
  const editor = useEditor(editable);
  const [draft, setDraft] = useState<{ check: string; box: Box } | null>(null);
  const box = (draft?.check === marking?.check ? draft?.box : undefined) ?? marking?.box ?? MIDDLE;
  const bar = useRef<HTMLDivElement>(null);
  const marked = marking?.check;
  // On a laptop's screen, the instructions and Save lie below the fold.
  useEffect(() => {
    if (marked !== undefined) bar.current?.scrollIntoView({ block: "nearest" });
  }, [marked]);
  function finish(): void {
    setDraft(null);
    onMarked();
  }
  function save({ check, pass }: Check, box?: Box): void {
    editor.mutate(edits.answerCheck(image.sha256, { check, pass, box }), { onSuccess: finish });
  }
  return (
    <Card className="overflow-hidden lg:sticky lg:top-4">
      <FitStage image={image} picture={picture} pixelated={editable.evidence.kind === "pixel"}>
        {marking && (
          <RegionEditor
            key={marking.check}
            check={marking.check}
            box={box}
            onChange={(box) => setDraft({ check: marking.check, box })}
            onSave={() => save(marking, box)}
            onCancel={finish}
          />
        )}
      </FitStage>
      <div ref={bar} className="flex min-h-12 flex-wrap items-center gap-2 border-t px-3.5 py-2">
        {marking ? (
          <>
            <p id="region-keys" className="flex-1 basis-56 text-xs text-muted">
              Drag over the image, or move the box with the arrow keys and resize it with Shift. Enter saves.
            </p>
            {marking.box && (
              <Button variant="ghost" onClick={() => save(marking)}>
                Clear
              </Button>
            )}
            <Button onClick={finish}>Cancel</Button>
            <Button variant="primary" onClick={() => save(marking, box)}>
              Save region
            </Button>
          </>
        ) : (
          <>
            <h2 className="min-w-0 font-semibold wrap-anywhere">{nameOf(image)}</h2>
            {image.rank !== null && <span className="text-sm text-muted">Rank {image.rank}</span>}
            {picture.data && (
              <a
                href={renditionUrl(image.image, "full")}
                target="_blank"
                className={buttonClass({ variant: "ghost", size: "sm", className: "-mr-1.5 ml-auto" })}
              >
                <Maximize2 />
                Full size
              </a>
            )}
          </>
        )}
      </div>
      <Refusal error={editor.error} className="m-3 mt-0" />
    </Card>
  );
}
