import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { imageIn, useEditor, type Editable } from "@/components/fit/editable";
import { ImageSelect } from "@/components/fit/image-select";
import { useDraft } from "@/components/shell/use-draft";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { IconButton } from "@/components/ui/icon-button";
import { Thumbnail } from "@/components/ui/thumbnail";
import { baseName } from "@/components/ui/wording";
import { edits, type Evidence } from "@/lib/api/client/evidence";
import { describeComposition, FACET_ACTIONS, type Composition, type FacetAction } from "@/lib/contract/composition";
import { LIMITS } from "@/lib/contract/limits";

type Step = Composition["steps"][number];

function Picture({ evidence, image }: { evidence: Evidence; image: string }): ReactNode {
  return (
    <Thumbnail src={imageIn(evidence, image)?.image ?? null} alt="" cover className="size-12 rounded-md sm:size-17.5" />
  );
}

function StepRow({
  evidence,
  step,
  number,
  onChange,
}: {
  evidence: Evidence;
  step: Step;
  number: number;
  onChange: (step: Step | null) => void;
}): ReactNode {
  return (
    <div role="group" aria-label={`Step ${number}`} className="flex gap-2.5">
      <Picture evidence={evidence} image={step.image} />
      <div className="grid flex-1 grid-cols-[5.5rem_minmax(0,1fr)_auto] gap-1.5">
        <Select
          aria-label="Action"
          value={step.action}
          onChange={(event) => onChange({ ...step, action: event.target.value as FacetAction })}
        >
          {FACET_ACTIONS.map((action) => (
            <option key={action}>{action}</option>
          ))}
        </Select>
        <ImageSelect
          aria-label="Image"
          images={evidence.images}
          value={step.image}
          onChange={(event) => onChange({ ...step, image: event.target.value })}
        />
        <IconButton icon={X} label="Remove this step" onClick={() => onChange(null)} />
        <Input
          aria-label="Facet"
          placeholder="Its light, pose, palette…"
          required
          maxLength={LIMITS.noteLength}
          value={step.facet}
          onChange={(event) => onChange({ ...step, facet: event.target.value })}
          className="col-span-3"
        />
      </div>
    </div>
  );
}

/** Composes the next attempt: a base image, and facets of the others. */
export function Composer({ editable }: { editable: Editable }): ReactNode {
  const { evidence } = editable;
  const editor = useEditor(editable);
  const [draft, setDraft] = useDraft<Composition>("attempt", editable.batchId);
  const [best, second] = evidence.images;
  if (!best) return <p className="text-sm text-muted">There is no image to start from.</p>;

  const written = draft ?? evidence.composition ?? { base: best.sha256, steps: [] };
  // A step on an image that was retired since could not be saved again.
  const composition = { ...written, steps: written.steps.filter(({ image }) => imageIn(evidence, image)) };
  const { base, steps } = composition;
  const setSteps = (changed: Step[]): void => setDraft({ base, steps: changed });
  const saved = { onSuccess: () => setDraft(null) };
  const worded = { base, steps: steps.map((step) => ({ ...step, facet: step.facet || "…" })) };
  return (
    <Form onSubmit={() => editor.mutate(edits.compose(composition), saved)}>
      <fieldset
        disabled={!editable.canEdit}
        aria-label="Next attempt"
        className="grid min-w-0 grid-cols-1 gap-3 text-sm"
      >
        <div className="flex items-center gap-2.5">
          <Picture evidence={evidence} image={base} />
          <label className="grid min-w-0 flex-1 gap-1.5 font-medium">
            Base image
            <ImageSelect
              images={evidence.images}
              value={base}
              onChange={(event) => setDraft({ base: event.target.value, steps })}
              className="font-normal"
            />
          </label>
        </div>
        {steps.map((step, index) => (
          <StepRow
            key={index}
            evidence={evidence}
            step={step}
            number={index + 1}
            onChange={(changed) => setSteps(changed ? steps.with(index, changed) : steps.toSpliced(index, 1))}
          />
        ))}
        <p className="rounded-md bg-subtle px-2.5 py-2 wrap-anywhere">
          {describeComposition(worded, (image) => baseName(imageIn(evidence, image)?.file ?? "?"))}
        </p>
        <Refusal error={editor.error} />
        <div className="flex flex-wrap items-center gap-2">
          <Button
            className="mr-auto"
            onClick={() => setSteps([...steps, { action: "keep", image: (second ?? best).sha256, facet: "" }])}
          >
            <Plus />
            Add a facet
          </Button>
          {evidence.composition && (
            <Button variant="ghost" onClick={() => editor.mutate(edits.withdrawComposition(), saved)}>
              Remove
            </Button>
          )}
          <Button type="submit">{evidence.composition && !draft ? "Saved" : "Save as a fix"}</Button>
        </div>
      </fieldset>
    </Form>
  );
}
