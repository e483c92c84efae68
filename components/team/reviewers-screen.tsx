"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Refusal } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table, Td, Th } from "@/components/ui/table";
import { count } from "@/components/ui/wording";
import { exclusionMutation, reviewersQuery, type Reviewers } from "@/lib/api/client/team";

/** With fewer shared pairs than this, alpha swings too much to be given a verdict. */
const ENOUGH_PAIRS = 20;

/** The bounds are the ones that Krippendorff recommends. */
function readingOf({ alpha, sharedPairs }: Reviewers): string {
  if (sharedPairs === 0) return "No pair has two votes yet. Ask for agreement to measure it.";
  if (alpha === null) return "Every vote on a shared pair is the same, so there is nothing to measure.";
  if (sharedPairs < ENOUGH_PAIRS) return "Too few pairs have two votes to say much.";
  if (alpha >= 0.8) return "Reviewers agree well.";
  return alpha >= 0.667
    ? "Reviewers agree enough for tentative results."
    : "Reviewers often differ, so a single vote says little.";
}

function Share({ part, whole }: { part: number; whole: number }): ReactNode {
  if (whole === 0) return "–";
  return (
    <span className="whitespace-nowrap">
      {Math.round((100 * part) / whole)}% <span className="text-muted">of {whole.toLocaleString("en")}</span>
    </span>
  );
}

interface RowProps {
  reviewer: Reviewers["reviewers"][number];
  onExclude: (excluded: boolean) => void;
}

function Row({ reviewer, onExclude }: RowProps): ReactNode {
  const { name, excluded, removed, votes, seconds, left, right, leans, agreed, compared } = reviewer;
  return (
    <tr>
      <Td>
        <span className="flex items-center gap-2 font-medium whitespace-nowrap">
          {name}
          {excluded && <Badge tone="warn">Excluded</Badge>}
          {removed && <Badge>Removed</Badge>}
          {leans && <Badge tone="warn">Leans {leans}</Badge>}
        </span>
      </Td>
      <Td numeric>{votes.toLocaleString("en")}</Td>
      <Td numeric className="whitespace-nowrap">
        {seconds === null ? "–" : `${seconds.toFixed(1)} s`}
      </Td>
      <Td numeric>
        <Share part={left} whole={left + right} />
      </Td>
      <Td numeric>
        <Share part={agreed} whole={compared} />
      </Td>
      <Td numeric>
        {excluded ? (
          <Button
            variant="ghost"
            size="sm"
            aria-label={`Bring back the votes of ${name}`}
            onClick={() => onExclude(false)}
          >
            Bring back
          </Button>
        ) : (
          <ConfirmButton
            action="Exclude"
            target={`the votes of ${name}`}
            consequence="In every batch, their votes stop counting and the rulings follow. They get no more questions. You can bring the votes back."
            onConfirm={() => onExclude(true)}
          />
        )}
      </Td>
    </tr>
  );
}

/** How reviewers vote, in one batch or in all. */
export function ReviewersScreen({ batchId }: { batchId?: string }): ReactNode {
  const exclusion = useMutation(exclusionMutation);
  const done = exclusion.data;
  return (
    <Loaded query={useQuery(reviewersQuery(batchId))}>
      {(team) =>
        team.reviewers.length === 0 ? (
          <EmptyState icon={Users} as={batchId ? "h3" : "h2"} title="No votes yet">
            Each reviewer’s pace, lean and agreement with the others appear here.
          </EmptyState>
        ) : (
          <div className="grid grid-cols-1 gap-4">
            <Card className="flex items-center gap-4 px-4 py-3">
              <p className="text-2xl font-semibold tracking-tight tabular-nums">{team.alpha?.toFixed(2) ?? "–"}</p>
              <div className="text-sm">
                <p className="font-medium">{readingOf(team)}</p>
                <p className="text-muted">
                  Krippendorff’s alpha over {count(team.sharedPairs, "shared pair")}: 1 is full agreement, 0 is chance.
                </p>
              </div>
            </Card>
            <Refusal error={exclusion.error} />
            {done && (
              <Notice tone={done.waiting > 0 ? "warn" : "good"}>
                {count(done.votes, "vote")} of {done.name} {done.excluded ? "excluded" : "brought back"}.
                {done.waiting > 0 &&
                  ` In ${count(done.waiting, "batch", "batches")} that cannot be changed now, such as signed-off ones, the rulings follow on reopening.`}
              </Notice>
            )}
            <Table label="Reviewers">
              <thead>
                <tr>
                  <Th>Reviewer</Th>
                  <Th numeric>Votes</Th>
                  <Th numeric>Median pace</Th>
                  <Th numeric>Picks the left</Th>
                  <Th numeric>Agrees with others</Th>
                  <Th>
                    <span className="sr-only">Actions</span>
                  </Th>
                </tr>
              </thead>
              <tbody>
                {team.reviewers.map((reviewer) => (
                  <Row
                    key={reviewer.id}
                    reviewer={reviewer}
                    onExclude={(excluded) => exclusion.mutate({ id: reviewer.id, excluded })}
                  />
                ))}
              </tbody>
            </Table>
          </div>
        )
      }
    </Loaded>
  );
}
