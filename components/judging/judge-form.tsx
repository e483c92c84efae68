import { useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { GoalSelect } from "@/components/goal/goal-select";
import { Button } from "@/components/ui/button";
import { Field, Textarea } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { judgingPreviewQuery, startJudgingMutation, type JudgingPreview } from "@/lib/api/client/judging";
import type { Goal } from "@/lib/contract/goal";
import { LIMITS } from "@/lib/contract/limits";

/** Any brief leads to checks, so the estimate need not be asked for again at every key. */
const SOME_BRIEF = "a brief";

function estimateOf({ looks, checked }: JudgingPreview, model: string): string {
  const parts = [
    looks > 0 && `take ${count(looks, "look")} at pairs`,
    checked > 0 && `check about ${count(checked, "image")} against the brief`,
  ];
  const work = parts.filter(Boolean).join(", and ");
  return work
    ? `${model} will ${work}. The images and the brief are sent to it.`
    : `${model} has nothing left to look at here.`;
}

interface Props {
  /** A plain folder's, or a batch's. */
  id: string;
  model: string;
  onStarted?: () => void;
}

/** Asks for a brief and a goal, says what judging will take, and goes to the batch's page once it has begun. */
export function JudgeForm({ id, model, onStarted }: Props): ReactNode {
  const [goal, setGoal] = useState<Goal>();
  const [hasNewBrief, setHasNewBrief] = useState(false);
  const asItIs = useQuery(judgingPreviewQuery(id, {}));
  const { data: changed } = useQuery(judgingPreviewQuery(id, { goal, brief: hasNewBrief ? SOME_BRIEF : undefined }));
  const router = useRouter();
  const start = useMutation({
    ...startJudgingMutation(id),
    onSuccess: ({ batch }) => {
      onStarted?.();
      router.push(`/batches/${batch.id}`);
    },
  });
  return (
    <Loaded query={asItIs}>
      {(folder) => {
        const preview = changed ?? folder;
        return (
          <Form<"brief">
            onChange={({ brief }) => setHasNewBrief(![folder.brief, ""].includes(brief.trim()))}
            onSubmit={({ brief }) => start.mutate({ brief, goal })}
          >
            <Field label="Brief" hint="What the images were meant to show. The judge and the reviewers both see it.">
              <Textarea name="brief" defaultValue={folder.brief} maxLength={LIMITS.briefAsMarkdown} />
            </Field>
            {folder.isPairwise && <GoalSelect goal={goal ?? folder.goal} images={folder.images} onChange={setGoal} />}
            <Notice tone={preview.skipped ? "warn" : "neutral"}>
              {preview.skipped
                ? `The judge leaves this batch alone, since ${preview.skipped}.`
                : estimateOf(preview, model)}
            </Notice>
            <Refusal error={start.error} />
            <Button
              type="submit"
              variant="primary"
              disabled={preview.skipped !== null || start.isPending || start.isSuccess}
            >
              Judge
            </Button>
          </Form>
        );
      }}
    </Loaded>
  );
}
