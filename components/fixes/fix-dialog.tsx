import { useState, type ReactNode } from "react";
import { useEditor, type Editable } from "@/components/fit/editable";
import { EditDialog } from "@/components/fit/edit-dialog";
import { ImageSelect } from "@/components/fit/image-select";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import { edits, type Fix, type FixText } from "@/lib/api/client/evidence";
import { LIMITS } from "@/lib/contract/limits";
import { PromptDiff } from "./prompt-diff";

const CHANNELS: Record<FixText["channel"], string> = {
  prompt: "Other words for the model",
  setting: "Steps, guidance, seed, size or sampler",
  control: "A pose, depth or edge guide",
  reference: "An image to follow",
  inpaint: "Repaint one region",
  model: "Another model",
};

interface Props {
  editable: Editable;
  /** Null lets the lead choose. */
  image: string | null;
  fix?: Fix;
  onClose: () => void;
}

function PromptFields({ prompt, brief }: { prompt: Fix["prompt"] | undefined; brief: string }): ReactNode {
  const [from, setFrom] = useState(prompt?.from ?? brief.slice(0, LIMITS.noteLength));
  const [text, setText] = useState(prompt?.text ?? from);
  return (
    <>
      <Field label="Old prompt">
        <Textarea
          name="from"
          rows={2}
          maxLength={LIMITS.noteLength}
          value={from}
          onChange={(event) => setFrom(event.target.value)}
        />
      </Field>
      <Field label="New prompt">
        <Textarea
          name="text"
          required
          maxLength={LIMITS.noteLength}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <div role="group" aria-label="Diff">
        <PromptDiff from={from} text={text} />
      </div>
      <Field label="Model (optional)">
        <Input name="model" defaultValue={prompt?.model ?? ""} />
      </Field>
    </>
  );
}

export function FixDialog({ editable, image, fix, onClose }: Props): ReactNode {
  const [channel, setChannel] = useState(
    (fix && Object.hasOwn(CHANNELS, fix.channel) ? fix.channel : "prompt") as FixText["channel"],
  );
  function fixOf({
    from,
    text,
    model,
    ...values
  }: Record<"image" | "fix" | "from" | "text" | "model", string>): FixText {
    const prompt = channel === "prompt" ? { from, text, model: model || null } : undefined;
    return { image: image ?? values.image, channel, fix: values.fix, prompt };
  }
  return (
    <EditDialog
      title={fix ? "Edit the fix" : "New fix"}
      editor={useEditor(editable)}
      save={(values: Parameters<typeof fixOf>[0]) => edits.saveFix(fixOf(values), fix?.key)}
      remove={fix && edits.removeFix(fix.key)}
      onClose={onClose}
    >
      {image === null && (
        <Field label="Image">
          <ImageSelect name="image" images={editable.evidence.images} />
        </Field>
      )}
      <Field label="Channel" hint={CHANNELS[channel]}>
        <Select value={channel} onChange={(event) => setChannel(event.target.value as FixText["channel"])}>
          {Object.keys(CHANNELS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </Field>
      <Field label="What to change, and why">
        <Textarea name="fix" rows={2} required maxLength={LIMITS.noteLength} defaultValue={fix?.fix} />
      </Field>
      {channel === "prompt" && <PromptFields prompt={fix?.prompt} brief={editable.evidence.brief} />}
    </EditDialog>
  );
}
