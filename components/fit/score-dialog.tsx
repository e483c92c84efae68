import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Field, Input, Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/states";
import { edits, rosterQuery, type AssessedImage, type Score } from "@/lib/api/client/evidence";
import { imageIn, nameOf, useEditor, type Editable } from "./editable";
import { EditDialog } from "./edit-dialog";

const REFERENCES = [1, 2, 3];

function Reference({
  number,
  files,
  anchor,
}: {
  number: number;
  files: string[];
  anchor: Score["anchors"][number] | undefined;
}): ReactNode {
  return (
    <fieldset className="grid min-w-0 grid-cols-[minmax(0,1fr)_5rem] gap-1.5 text-sm">
      <legend className="mb-1.5 font-medium">Reference {number}</legend>
      <Select
        name={`file${number}`}
        aria-label="Image"
        required
        defaultValue={anchor?.file ?? ""}
        className="col-span-2"
      >
        <option value="" disabled>
          Choose an image in the folder
        </option>
        {files.map((file) => (
          <option key={file} value={file}>
            {file}
          </option>
        ))}
      </Select>
      <Input
        name={`label${number}`}
        aria-label="Label"
        placeholder="Label, such as “weak”"
        required
        defaultValue={anchor?.label}
      />
      <Input
        name={`score${number}`}
        aria-label="Its score"
        placeholder="Score"
        type="number"
        step="any"
        required
        defaultValue={anchor?.score}
      />
    </fieldset>
  );
}

export function ScoreDialog({
  editable,
  image,
  onClose,
}: {
  editable: Editable;
  image: AssessedImage;
  onClose: () => void;
}): ReactNode {
  const roster = useQuery(rosterQuery(editable.batchId));
  const { score } = editable.evidence;
  const scored = imageIn(editable.evidence, score?.image ?? null);
  const own = scored?.sha256 === image.sha256 ? score : null;
  const replaces = scored && !own ? ` A verdict holds one score, so this replaces that of ${nameOf(scored)}.` : "";
  function scoreOf(values: Record<string, string>): Score {
    const anchors = REFERENCES.map((n) => ({
      file: values[`file${n}`]!,
      label: values[`label${n}`]!,
      score: Number(values[`score${n}`]),
    }));
    return { image: image.sha256, score: Number(values.score), anchors };
  }
  return (
    <EditDialog
      title="Absolute score"
      description={`A number means something only beside three images whose scores are known.${replaces}`}
      editor={useEditor(editable)}
      save={(values) => edits.score(scoreOf(values))}
      remove={own && edits.withdrawScore()}
      onClose={onClose}
    >
      <Loaded query={roster}>
        {({ images, newcomers }) => {
          const others = [...newcomers, ...images.filter(({ sha256, missing }) => !missing && sha256 !== image.sha256)];
          const files = others.map(({ file }) => file);
          return REFERENCES.map((number) => {
            const anchor = score?.anchors[number - 1];
            // A select with no such option would show its first image under this reference's label and score.
            const offered = anchor && files.includes(anchor.file) ? anchor : undefined;
            return <Reference key={number} number={number} files={files} anchor={offered} />;
          });
        }}
      </Loaded>
      <Field label={`Score of ${nameOf(image)}`}>
        <Input name="score" type="number" step="any" required defaultValue={own?.score} />
      </Field>
    </EditDialog>
  );
}
