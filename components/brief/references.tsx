"use client";

import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import { Kbd } from "@/components/ui/kbd";
import { Thumbnail } from "@/components/ui/thumbnail";
import type { Briefing } from "@/lib/api/client/batches";
import { ReferenceDialog, type Rival } from "./reference-dialog";
import { REFERENCE_SHORTCUTS } from "./shortcuts";

interface Props {
  references: Briefing["references"];
  /** The candidates that can be set against one. */
  rivals: readonly Rival[];
  kind: string | undefined;
  /** A column beside the images on a wide screen, where it is else a row. */
  isRail?: boolean;
  className?: string;
}

/** The references, pinned. One key or a click enlarges them. */
export function References({ references, rivals, kind, isRail, className }: Props): ReactNode {
  const [shown, setShown] = useState({ isOpen: false, reference: 0, rival: 0 });
  const open = (reference: number): void => setShown({ ...shown, isOpen: true, reference });
  useShortcuts(REFERENCE_SHORTCUTS, { toggle: references.length > 0 && (() => open(shown.reference)) });
  if (references.length === 0) return null;
  return (
    <section
      aria-label="References"
      className={clsx("flex min-w-0 gap-2", isRail ? "max-sm:items-center sm:flex-col" : "flex-col", className)}
    >
      <p className="flex shrink-0 items-center gap-1.5 text-xs font-medium text-muted">
        {references.length > 1 ? "References" : "Reference"}
        <Kbd aria-hidden className="pointer-coarse:hidden">
          R
        </Kbd>
      </p>
      <ul className={clsx("-m-1 flex min-h-0 min-w-0 gap-2 overflow-auto p-1", isRail && "sm:flex-col")}>
        {references.map(({ url, label, width }, index) => (
          <li key={url} className="shrink-0">
            <button
              type="button"
              aria-haspopup="dialog"
              aria-label={`Enlarge the reference ${label}`}
              onClick={() => open(index)}
              className={clsx("block rounded-md text-start", isRail ? "w-12 sm:w-full" : "w-24")}
            >
              <Thumbnail
                src={width > 0 ? url : null}
                alt=""
                pixelated={kind === "pixel"}
                className="aspect-square w-full rounded-md"
              />
              <bdi className={clsx("mt-1 block truncate text-xs", isRail && "max-sm:hidden")}>{label}</bdi>
            </button>
          </li>
        ))}
      </ul>
      {shown.isOpen && (
        <ReferenceDialog
          {...{ references, rivals, kind }}
          reference={Math.min(shown.reference, references.length - 1)}
          rival={Math.min(shown.rival, rivals.length - 1)}
          onChange={(change) => setShown({ ...shown, ...change })}
          onClose={() => setShown({ ...shown, isOpen: false })}
        />
      )}
    </section>
  );
}
