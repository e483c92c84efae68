import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Form, Refusal } from "@/components/ui/form";
import { endStudyGoalMutation, studyGoalMutation, type LeaderboardView } from "@/lib/api/client/leaderboard";
import { LIMITS } from "@/lib/contract/limits";

const USUAL_BUDGET = 400;

export function GoalDialog({ board, onClose }: { board: LeaderboardView; onClose: () => void }): ReactNode {
  const { folder, goal, narrower } = board;
  const by = goal?.by ?? board.by;
  const [save, end] = [useMutation(studyGoalMutation), useMutation(endStudyGoalMutation)];
  const suggested = goal?.stage === "spent" && narrower ? goal.answers + narrower.answers : goal?.budget;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Which ${by} is best?`}
      description="People get blind pairs, drawn at random from the whole study, until one is clearly best or the budget is spent. Meanwhile its batches leave the list, and need no sign-off."
      actions={
        <>
          {goal && (
            <Button
              variant="danger"
              className="mr-auto"
              disabled={end.isPending}
              onClick={() => end.mutate(folder, { onSuccess: onClose })}
            >
              End the goal
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form="study-goal" variant="primary" disabled={save.isPending}>
            {goal ? "Save" : "Set the goal"}
          </Button>
        </>
      }
    >
      <Form<"budget">
        id="study-goal"
        onSubmit={({ budget }) => save.mutate({ folder, by, budget: Number(budget) }, { onSuccess: onClose })}
      >
        <Field
          label="Budget, in answers"
          hint={
            goal
              ? "It includes the answers so far. Ending the goal keeps them, and brings the batches back to the list."
              : "Of three sources, one that wins 65% of its pairs is usually found within 400."
          }
        >
          <Input
            name="budget"
            type="number"
            required
            min={1}
            max={LIMITS.answersPerStudy}
            defaultValue={suggested ?? USUAL_BUDGET}
          />
        </Field>
        <Refusal error={save.error ?? end.error} />
      </Form>
    </Dialog>
  );
}
