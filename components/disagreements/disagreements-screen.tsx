"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { PageHeader } from "@/components/shell/page-header";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { disagreementsQuery } from "@/lib/api/client/team";
import { Queue } from "./queue";

/** The lead's queue, of one batch or of all that are not signed off. */
export function DisagreementsScreen({ batchId }: { batchId?: string }): ReactNode {
  const address = useAddress();
  const settled = address.text("show") === "settled";
  const [ruled, setRuled] = useState("");
  const query = useQuery(disagreementsQuery(batchId, settled));
  const counts = query.data?.counts;
  return (
    <>
      <PageHeader
        title="Disagreements"
        badges={
          <p role="status" className="text-sm wrap-anywhere text-muted">
            {ruled && `You ruled “${ruled}”. You can change it under Settled.`}
          </p>
        }
        actions={
          <>
            {batchId && (
              <LinkButton href="/disagreements" variant="ghost">
                All batches
              </LinkButton>
            )}
            <Button variant="ghost" aria-pressed={!settled} onClick={() => address.change({ show: "", question: "" })}>
              Open {counts && counts.disputed + counts.split}
            </Button>
            <Button
              variant="ghost"
              aria-pressed={settled}
              onClick={() => address.change({ show: "settled", question: "" })}
            >
              Settled {counts?.settled}
            </Button>
          </>
        }
      />
      <Loaded query={query}>
        {({ disagreements }) =>
          disagreements.length > 0 ? (
            <Queue key={String(settled)} disagreements={disagreements} onRuled={setRuled} />
          ) : (
            <EmptyState icon={CircleCheck} title={settled ? "None has been settled yet" : "Nothing waits for you"}>
              When a batch asks for agreement and reviewers differ, the question comes here with their votes and notes.
            </EmptyState>
          )
        }
      </Loaded>
    </>
  );
}
