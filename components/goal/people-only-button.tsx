import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { count } from "@/components/ui/wording";
import { peopleOnlyMutation } from "@/lib/api/client/goal";
import type { Goal } from "@/lib/contract/goal";
import { LIMITS } from "@/lib/contract/limits";
import { GoalSelect } from "./goal-select";

interface Props {
  folder: { id: string; name: string; images: number };
  brief?: string;
  /** Beginning ends the offer, but the dialog may still have something to say. */
  isOffered?: boolean;
}

/** Asks for a brief and a goal, makes the batch, and goes to its review room. */
export function PeopleOnlyButton({ folder, brief, isOffered = true }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const [goal, setGoal] = useState<Goal>({ kind: "winner" });
  const router = useRouter();
  const room = `/batches/${folder.id}/review`;
  const begin = useMutation({
    ...peopleOnlyMutation(folder.id),
    onSuccess: ({ warnings }) => warnings.length === 0 && router.push(room),
  });
  const leftOut = begin.data?.warnings ?? [];
  return (
    <>
      {isOffered && (
        <Button aria-label={`Rank without a judge: ${folder.name}`} onClick={() => setOpen(true)}>
          Rank without a judge
        </Button>
      )}
      <Dialog
        holdsWork
        open={open}
        onOpenChange={setOpen}
        title="Rank without a judge"
        description={`${folder.name}, ${count(folder.images, "image")}. The work is kept in its artwright folder.`}
      >
        {leftOut.length > 0 ? (
          <div className="grid gap-4">
            <Notice tone="warn" title="Not every file could be used" items={leftOut} />
            <LinkButton href={room} variant="primary">
              Review the rest
            </LinkButton>
          </div>
        ) : (
          <Form<"brief"> onSubmit={(values) => begin.mutate({ brief: values.brief.trim(), goal })}>
            <Field label="Brief" hint="What the images were meant to show. Reviewers see it above each pair.">
              <Textarea name="brief" defaultValue={brief} maxLength={LIMITS.noteLength} />
            </Field>
            <GoalSelect goal={goal} images={folder.images} onChange={setGoal} />
            <Refusal error={begin.error} />
            <Button type="submit" variant="primary" disabled={begin.isPending || begin.isSuccess}>
              Begin
            </Button>
          </Form>
        )}
      </Dialog>
    </>
  );
}
