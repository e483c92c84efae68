import { ImageOff, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import type { Pictures } from "./use-pictures";
import type { View } from "./use-view";

const PILL =
  "absolute top-4 left-1/2 flex h-8 -translate-x-1/2 items-center gap-2 rounded-full border bg-surface px-3 text-xs whitespace-nowrap shadow-card";

interface Props {
  view: View;
  pictures: Pictures;
  labels: readonly string[];
}

function Nudged({ view, labels }: Omit<Props, "pictures">): ReactNode {
  const moved = Object.entries(view.nudges).flatMap(([index, { x = 0, y = 0 } = {}]) =>
    Math.round(x) || Math.round(y)
      ? [`${labels[Number(index)]} is moved by ${Math.round(x)}, ${Math.round(y)} px.`]
      : [],
  );
  if (!view.nudging && moved.length === 0) return null;
  return (
    <p role="status" className={PILL}>
      {moved.join(" ") || `Drag to move ${labels[view.pair[1]]}, or press Shift and an arrow.`}
      {moved.length > 0 && (
        <button className="link" onClick={() => view.change({ nudges: {}, nudging: false })}>
          Put back
        </button>
      )}
    </p>
  );
}

/** Says why the stage shows nothing, too little, or not every pixel in its place. */
export function StageStatus({ view, pictures, labels }: Props): ReactNode {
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
  if (sources && view.tooSmall) {
    return (
      <p
        role="status"
        className="absolute inset-0 grid place-items-center bg-stage/90 px-4 text-center text-sm font-medium"
      >
        The images are too small to judge. Close a panel, or see them one at a time with Flicker.
      </p>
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
  if (sources && fullPixels !== "loading") return <Nudged view={view} labels={labels} />;
  return (
    <p role="status" className={`${PILL} animate-late`}>
      <LoaderCircle className="animate-spin" />
      {sources ? "Loading the full pixels…" : "Loading…"}
    </p>
  );
}
