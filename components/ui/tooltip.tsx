"use client";

import { Tooltip as Base } from "@base-ui/react/tooltip";
import type { ReactElement, ReactNode } from "react";
import { Kbd } from "./kbd";

interface Props {
  label: ReactNode;
  shortcut?: string;
  children: ReactElement;
}

/** For sighted mouse and keyboard users only: the child needs an accessible name of its own. */
export function Tooltip({ label, shortcut, children }: Props): ReactNode {
  return (
    <Base.Root disableHoverablePopup>
      <Base.Trigger render={children} />
      <Base.Portal>
        <Base.Positioner sideOffset={6}>
          <Base.Popup
            role="tooltip"
            aria-hidden
            className="flex max-w-72 items-center gap-2 rounded-md border bg-surface px-2 py-1 text-xs shadow-popup"
          >
            {label}
            {shortcut && <Kbd>{shortcut}</Kbd>}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
