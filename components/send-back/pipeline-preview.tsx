import { useQuery } from "@tanstack/react-query";
import { useEffect, useState, type ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { Refusal } from "@/components/ui/form";
import { draftQuery, type DraftRequest } from "@/lib/api/client/signoff";

/** So that the server is not asked at every keystroke. */
const PAUSE_MS = 200;

/** What `wait` will print, from the very code that will work it out. */
export function PipelinePreview({ batchId, draft }: { batchId: string; draft: DraftRequest }): ReactNode {
  const latest = JSON.stringify(draft);
  const [asked, setAsked] = useState(latest);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(latest), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [latest]);
  const { data, error } = useQuery(draftQuery(batchId, JSON.parse(asked) as DraftRequest));
  return (
    <Disclosure open title="What the pipeline will get">
      <Refusal error={error} />
      <pre
        role="group"
        aria-label="What the pipeline will get"
        tabIndex={0}
        className="h-32 overflow-auto font-mono text-xs wrap-anywhere whitespace-pre-wrap"
      >
        {data && JSON.stringify(data, null, 1)}
      </pre>
      <p className="mt-2 text-xs text-muted">It is also told who signed, when, and for which state of the batch.</p>
    </Disclosure>
  );
}
