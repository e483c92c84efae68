import { CircleSlash } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Answer } from "@/lib/api/client/answers";
import { yieldsToInsisting } from "@/lib/contract/overridden";

interface Props {
  overridden: NonNullable<Answer["overridden"]>;
  /** The images are on screen. */
  ready: boolean;
  onInsist: () => void;
}

/** Says what the folder goes by in place of the answer on screen. */
export function OverriddenLine({ overridden: { by, message }, ready, onInsist }: Props): ReactNode {
  return (
    <div
      role="status"
      className="flex min-h-11 flex-wrap items-center justify-center gap-x-3 gap-y-1 border-b px-3 py-1 text-sm"
    >
      <p className="flex items-center gap-2">
        <CircleSlash />
        {message}
      </p>
      {yieldsToInsisting(by) && (
        <Button disabled={!ready} onClick={onInsist}>
          Make my answer count again
        </Button>
      )}
    </div>
  );
}
