import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { edits, type AssessedImage, type Criterion } from "@/lib/api/client/evidence";
import { LIMITS } from "@/lib/contract/limits";
import { ratingLevelsOf } from "@/lib/contract/rating-levels";
import { useEditor, type Editable } from "./editable";
import { EditDialog } from "./edit-dialog";
import { ScoreDialog } from "./score-dialog";

interface Props {
  editable: Editable;
  image: AssessedImage;
}

function RatingDialog({
  editable,
  image,
  criterion,
  onClose,
}: Props & { criterion: Criterion; onClose: () => void }): ReactNode {
  const given = image.ratings.find((rating) => rating.criterion === criterion);
  return (
    <EditDialog<"rating" | "evidence">
      title={`Rate ${criterion}`}
      editor={useEditor(editable)}
      save={({ rating, evidence }) => edits.rate(image.sha256, { criterion, rating: Number(rating), evidence })}
      remove={given && edits.withdrawRating(image.sha256, criterion)}
      onClose={onClose}
    >
      <div role="radiogroup" aria-label="Rating" className="grid gap-1.5 text-sm">
        {ratingLevelsOf(criterion).map((meaning, level) => (
          <label key={level} className="flex gap-2.5 rounded-md border px-2.5 py-1.5 has-checked:border-ink">
            <input
              type="radio"
              name="rating"
              value={level}
              required
              defaultChecked={given?.rating === level}
              className="mt-0.5 size-4 shrink-0 accent-ink"
            />
            <span className="font-semibold tabular-nums">{level}</span> {meaning}
          </label>
        ))}
      </div>
      <Field label="Evidence" hint="What in the image shows it.">
        <Textarea name="evidence" rows={2} required maxLength={LIMITS.noteLength} defaultValue={given?.evidence} />
      </Field>
    </EditDialog>
  );
}

interface RowProps {
  name: string;
  figure: string | undefined;
  evidence: string | undefined;
  onEdit: false | (() => void);
}

function Row({ name, figure, evidence, onEdit }: RowProps): ReactNode {
  return (
    <li className="flex min-h-10 items-center gap-3 py-1.5">
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere first-letter:uppercase">{name}</p>
        {evidence && <p className="text-xs wrap-anywhere text-muted">{evidence}</p>}
      </div>
      {figure && <span className="font-semibold tabular-nums">{figure}</span>}
      <Button
        size="sm"
        variant="ghost"
        aria-label={`${figure ? "Edit" : "Rate"} ${name}`}
        disabled={!onEdit}
        onClick={onEdit || undefined}
      >
        {figure ? "Edit" : "Rate"}
      </Button>
    </li>
  );
}

export function Ratings({ editable, image }: Props): ReactNode {
  const [editing, setEditing] = useState<{ criterion: Criterion } | "score" | null>(null);
  const criteria = new Set([...editable.evidence.criteria, ...image.ratings.map(({ criterion }) => criterion)]);
  const score = editable.evidence.score?.image === image.sha256 ? editable.evidence.score : undefined;
  const dialog = { editable, image, onClose: () => setEditing(null) };
  return (
    <>
      <ul className="-my-2 divide-y text-sm">
        {[...criteria].map((criterion) => {
          const given = image.ratings.find((rating) => rating.criterion === criterion);
          return (
            <Row
              key={criterion}
              name={criterion}
              figure={given && `${given.rating} of 4`}
              evidence={given?.evidence}
              onEdit={editable.canEdit && (() => setEditing({ criterion }))}
            />
          );
        })}
        <Row
          name="absolute score"
          figure={score && String(score.score)}
          evidence={
            score?.anchors.map((anchor) => `${anchor.label}: ${anchor.score}`).join(" · ") ??
            "Only against three labelled reference images"
          }
          onEdit={editable.canEdit && (() => setEditing("score"))}
        />
      </ul>
      {editing === "score" ? <ScoreDialog {...dialog} /> : editing && <RatingDialog {...editing} {...dialog} />}
    </>
  );
}
