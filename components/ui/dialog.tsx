"use client";

import { Dialog as Base } from "@base-ui/react/dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "./button";

interface Props {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: ReactNode;
  description?: ReactNode;
  /** Buttons, the main one last. */
  actions?: ReactNode;
  wide?: boolean;
  /** Its content gets all the height that is left. */
  fillsWindow?: boolean;
  /** Closing it loses what is in it, so a stray click outside does not. */
  holdsWork?: boolean;
  children?: ReactNode;
}

export function Dialog({
  open,
  onOpenChange,
  title,
  description,
  actions,
  wide,
  fillsWindow,
  holdsWork,
  children,
}: Props): ReactNode {
  return (
    <Base.Root open={open} onOpenChange={onOpenChange} disablePointerDismissal={holdsWork}>
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-black/45" />
        <Base.Popup
          // It would keep the arrow keys from the shortcuts of a viewer in it.
          onKeyDown={(event) => fillsWindow && event.preventBaseUIHandler()}
          className={clsx(
            "fixed top-1/2 left-1/2 max-h-[calc(100dvh-1.5rem)] w-[calc(100vw-1.5rem)] -translate-1/2 overflow-y-auto",
            "rounded-xl border bg-surface p-5 shadow-popup outline-none",
            fillsWindow ? "flex h-dvh flex-col max-sm:p-3" : wide ? "max-w-3xl" : "max-w-md",
          )}
        >
          <Base.Title className="pr-8 text-lg font-semibold">{title}</Base.Title>
          {description && <Base.Description className="mt-1 text-sm text-muted">{description}</Base.Description>}
          <Base.Close
            aria-label="Close"
            className={buttonClass({ variant: "ghost", size: "icon", className: "absolute top-4 right-3.5" })}
          >
            <X />
          </Base.Close>
          {children && <div className={fillsWindow ? "mt-3 min-h-0 flex-1" : "mt-4"}>{children}</div>}
          {actions && <div className="mt-5 flex flex-wrap justify-end gap-2">{actions}</div>}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
