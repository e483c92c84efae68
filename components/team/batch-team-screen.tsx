"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { SetupForm } from "@/components/settings/setup-form";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { disagreementsQuery, setupMutation, setupQuery } from "@/lib/api/client/team";
import { ReviewersScreen } from "./reviewers-screen";

export function BatchTeamScreen({ batchId }: { batchId: string }): ReactNode {
  const setup = useQuery(setupQuery(batchId));
  const { disputed = 0, split = 0 } = useQuery(disagreementsQuery(batchId, false)).data?.counts ?? {};
  const queue = `/disagreements?batch=${batchId}`;
  return (
    <div className="grid grid-cols-1 gap-8">
      {disputed + split > 0 && (
        <Notice
          tone="warn"
          title={`Reviewers differ on ${count(disputed + split, "open question")}`}
          actions={<LinkButton href={queue}>See and rule</LinkButton>}
        />
      )}
      <Section
        title="How this batch is reviewed"
        actions={
          <LinkButton href="/settings" variant="ghost" size="sm">
            Defaults
          </LinkButton>
        }
      >
        <Loaded query={setup}>
          {(view) => (
            <Card>
              <SetupForm view={view} mutation={setupMutation(batchId)} inherits />
            </Card>
          )}
        </Loaded>
      </Section>
      <Section
        title="Reviewers in this batch"
        actions={
          <>
            <LinkButton href={queue} variant="ghost" size="sm">
              Disagreements
            </LinkButton>
            <LinkButton href={`/settings/audit?batch=${batchId}`} variant="ghost" size="sm">
              Audit trail
            </LinkButton>
          </>
        }
      >
        <ReviewersScreen batchId={batchId} />
      </Section>
    </div>
  );
}
