import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { describeVote } from "@/components/review/answers";
import { useDraft } from "@/components/shell/use-draft";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { Refusal } from "@/components/ui/form";
import { baseName } from "@/components/ui/wording";
import { positionNames } from "@/components/viewer/panes";
import { Viewer } from "@/components/viewer/viewer";
import { disagreementMutation, type Disagreement } from "@/lib/api/client/team";
import { LIMITS } from "@/lib/contract/limits";
import type { Vote } from "@/lib/contract/vote";
import { VotesAndLooks } from "./votes-and-looks";

const POSITIONS = [0, 1, 2];

const CHOICES: Record<Disagreement["kind"], Vote[]> = {
  pair: [{ pick: "left" }, { pick: "tie" }, { pick: "neither" }, { pick: "right" }],
  cycle: [
    ...POSITIONS.flatMap((best) => {
      const rest = POSITIONS.filter((position) => position !== best);
      return [{ order: [best, ...rest] }, { order: [best, ...rest.toReversed()] }];
    }),
    { accept: true },
  ],
};

/** One disagreement: the images, what was said of them, and the lead's choices. */
export function DisagreementCard({
  disagreement,
  onRuled,
}: {
  disagreement: Disagreement;
  onRuled: (said: string) => void;
}): ReactNode {
  const { kind, images, batch } = disagreement;
  const files = images.map(({ file }) => baseName(file));
  const [shown, setShown] = useState(false);
  const [stacked, setStacked] = useState(false);
  const [note, setNote] = useDraft<string>("disagreement", batch.id, ...files);
  const names = positionNames(images.length, stacked);
  const rule = useMutation({
    ...disagreementMutation(disagreement),
    onSuccess(_answer, vote) {
      setNote(null);
      onRuled(describeVote(vote, files));
    },
  });
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <Card className="overflow-hidden">
        <Viewer
          images={images}
          labels={names.map((name, position) => `${name}: ${files[position]}`)}
          kind={batch.kind}
          onShownChange={setShown}
          onStackedChange={setStacked}
          className={kind === "pair" ? "h-[max(22rem,100dvh-24rem)]" : "h-[max(26rem,100dvh-30rem)]"}
        />
        <div className="grid grid-cols-1 gap-2 border-t p-3">
          <Input
            aria-label="Note for the ruling"
            placeholder="Note (optional)"
            maxLength={LIMITS.noteLength}
            value={note ?? ""}
            onChange={(event) => setNote(event.target.value)}
          />
          {kind === "cycle" && <p className="text-xs text-muted">Choose their order, the best first.</p>}
          <div
            role="group"
            aria-label="Your ruling"
            className={`grid gap-2 ${kind === "pair" ? "grid-cols-2 sm:grid-cols-4" : "grid-cols-1 sm:grid-flow-col sm:grid-cols-3"}`}
          >
            {CHOICES[kind].map((vote) => (
              <Button
                key={JSON.stringify(vote)}
                size={kind === "pair" ? "lg" : "md"}
                className={vote.accept && "col-span-full sm:row-start-3"}
                disabled={!shown || rule.isPending}
                onClick={() => rule.mutate({ ...vote, note: note ?? "" })}
              >
                {describeVote(vote, names)}
                {(vote.pick === "left" || vote.pick === "right") && " is better"}
              </Button>
            ))}
          </div>
          <Refusal error={rule.error} />
        </div>
      </Card>
      <VotesAndLooks disagreement={disagreement} names={names} />
    </div>
  );
}
