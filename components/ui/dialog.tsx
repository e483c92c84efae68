"use client";

import { Dialog as Base } from "@base-ui/react/dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import { useState, type FormEvent, type ReactNode } from "react";
import { Button, buttonClass } from "./button";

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
  /** A stray click outside does not close it, and it asks before it drops typed text. */
  holdsWork?: boolean;
  /** It need not ask, since its text is kept for the next opening, or is no loss. */
  closesFreely?: boolean;
  children?: ReactNode;
}

const TEXT_FIELDS = "textarea, input:not([type]), [type=text], [type=url]";

export function Dialog({
  open,
  onOpenChange,
  title,
  description,
  actions,
  wide,
  fillsWindow,
  holdsWork,
  closesFreely,
  children,
}: Props): ReactNode {
  const [text, setText] = useState<"none" | "typed" | "asking">("none");
  if (!open && text !== "none") setText("none");

  function noteTyping({ currentTarget, target }: FormEvent<HTMLElement>): void {
    const isOwnText = target instanceof Element && currentTarget.contains(target) && target.matches(TEXT_FIELDS);
    if (holdsWork && !closesFreely && isOwnText) setText("typed");
  }

  return (
    <Base.Root
      open={open}
      onOpenChange={(opens) => (opens || text === "none" ? onOpenChange(opens) : setText("asking"))}
      disablePointerDismissal={holdsWork}
    >
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-black/45" />
        <Base.Popup
          // It would keep the arrow keys from the shortcuts of a viewer in it.
          onKeyDown={(event) => fillsWindow && event.preventBaseUIHandler()}
          onInput={noteTyping}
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
          {text === "asking" && (
            <div
              role="alert"
              className="mt-3 flex flex-wrap items-center gap-2 rounded-lg bg-warn-soft px-3 py-2 text-sm"
            >
              <p className="mr-auto font-medium">What you typed is not saved.</p>
              <Button autoFocus onClick={() => setText("typed")}>
                Keep writing
              </Button>
              <Button variant="danger" onClick={() => onOpenChange(false)}>
                Discard
              </Button>
            </div>
          )}
          {children && <div className={fillsWindow ? "mt-3 min-h-0 flex-1" : "mt-4"}>{children}</div>}
          {actions && <div className="mt-5 flex flex-wrap justify-end gap-2">{actions}</div>}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
