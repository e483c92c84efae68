"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { refusalReasons, signoffMutation, signoffQuery } from "@/lib/api/client/signoff";
import { Changes } from "./changes";
import { Signed } from "./signed";
import { SignoffForm } from "./signoff-form";

export function SignoffScreen({ batchId }: { batchId: string }): ReactNode {
  const query = useQuery(signoffQuery(batchId));
  const signOff = useMutation(signoffMutation(batchId));
  const notes = signOff.data?.notes ?? [];
  return (
    <Loaded query={query}>
      {(preview) => (
        <div className="grid grid-cols-1 gap-6 lg:grid-cols-2">
          <Section title="Verdict" description="Signing off makes verdict.json final">
            <Card className="grid grid-cols-1 gap-4 p-4">
              {preview.signoff?.stale && <Notice tone="warn">The batch has changed since it was signed off.</Notice>}
              {preview.signoff && !preview.signoff.stale ? (
                <>
                  <Signed batchId={batchId} signoff={preview.signoff} />
                  {notes.length > 0 && <Notice title="The judge’s own tool may rank otherwise" items={notes} />}
                </>
              ) : (
                <SignoffForm
                  key={preview.subject}
                  batchId={batchId}
                  preview={preview}
                  busy={signOff.isPending}
                  onSignOff={signOff.mutate}
                />
              )}
              {signOff.error && (
                <Notice tone="bad" title="The sign-off was refused" items={refusalReasons(signOff.error)} />
              )}
            </Card>
          </Section>
          <Changes preview={preview} />
        </div>
      )}
    </Loaded>
  );
}
