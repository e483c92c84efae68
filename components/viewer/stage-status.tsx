import { ImageOff, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import type { Pictures } from "./use-pictures";

const PILL =
  "absolute top-4 left-1/2 flex h-8 -translate-x-1/2 items-center gap-2 rounded-full border bg-surface px-3 text-xs whitespace-nowrap shadow-card";

/** Says why the stage shows nothing, or not every pixel. */
export function StageStatus({ pictures, labels }: { pictures: Pictures; labels: readonly string[] }): ReactNode {
  const { failure, sources, fullPixels, retry } = pictures;
  if (failure) {
    return (
      <div role="alert" className="absolute inset-0 grid cursor-auto place-items-center overflow-hidden p-4">
        <Card>
          <EmptyState
            icon={ImageOff}
            title={`${labels[failure.index]} cannot be shown`}
            actions={<Button onClick={retry}>Try again</Button>}
          >
            {failure.error.message}
          </EmptyState>
        </Card>
      </div>
    );
  }
  if (sources && fullPixels === "failed") {
    return (
      <p role="alert" className={PILL}>
        The full pixels did not load.
        <button className="link" onClick={retry}>
          Try again
        </button>
      </p>
    );
  }
  if (sources && fullPixels !== "loading") return null;
  return (
    <p role="status" className={`${PILL} animate-late`}>
      <LoaderCircle className="animate-spin" />
      {sources ? "Loading the full pixels…" : "Loading…"}
    </p>
  );
}
