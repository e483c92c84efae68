import { useCallback, useState } from "react";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import type { Task } from "@/lib/api/client/tasks";
import { CONFIDENCES } from "@/lib/contract/rubric";
import type { Session, SessionState } from "./session";
import { REVIEW_SHORTCUTS } from "./shortcuts";
import type { Ballot } from "./use-ballot";

export type Panel = "strip" | "remarks" | "reveal" | "help";

/** What the action bar and the keys both do. An action that is false does not apply now. */
export interface Controls {
  open: Record<Panel, boolean>;
  setOpen: (panel: Panel, open: boolean) => void;
  undo: (() => void) | false;
  skip: (() => void) | false;
  toggles: Record<Panel, (() => void) | false>;
}

interface Room {
  session: Session;
  state: SessionState;
  task: Task | undefined;
  ballot: Ballot;
  stacked: boolean;
}

const ROOM_FOR_ONE_PANEL = "(max-width: 40rem), (max-height: 40rem)";

export function useControls({ session, state, task, ballot, stacked }: Room): Controls {
  const [open, setPanels] = useState({ strip: false, remarks: false, reveal: false, help: false });
  const setOpen = useCallback((panel: Panel, value: boolean) => {
    const others = value && matchMedia(ROOM_FOR_ONE_PANEL).matches ? { strip: false, remarks: false } : {};
    setPanels((old) => ({ ...old, ...others, [panel]: value }));
  }, []);
  const toggle = (panel: Panel) => () => setOpen(panel, !open[panel]);

  const halfOrdered = ballot.best !== null;
  const undo = halfOrdered ? ballot.clearBest : state.canUndo && (() => session.undo());
  const skip = task !== undefined && !state.revisited && (() => session.skip(task));
  const toggles = {
    strip: toggle("strip"),
    remarks: (task !== undefined || open.remarks) && toggle("remarks"),
    reveal: state.answers.length > 0 && toggle("reveal"),
    help: toggle("help"),
  };

  function leave(): void {
    if (open.remarks) setOpen("remarks", false);
    else if (halfOrdered) ballot.clearBest();
    else session.revisit(null);
  }

  const last = (task?.images.length ?? 0) - 1;
  const confidence = CONFIDENCES.findIndex((level) => level === ballot.remarks.confidence);
  useShortcuts(REVIEW_SHORTCUTS, {
    first: (event) => ballot.choose(0, event),
    last: (event) => ballot.choose(last, event),
    numbered: (event) => ballot.choose(Number(event.key) - 1, event),
    stacked: stacked && ((event) => ballot.choose(event.key === "ArrowUp" ? 0 : last, event)),
    tie: task?.kind === "pair" && ((event) => ballot.cast({ pick: "tie" }, event)),
    neither: task?.kind === "pair" && ((event) => ballot.cast({ pick: "neither" }, event)),
    accept: task?.kind === "cycle" && ((event) => ballot.cast({ accept: true }, event)),
    confidence: task !== undefined && (() => ballot.remark({ confidence: CONFIDENCES[confidence + 1] })),
    earlier: () => session.browse(-1),
    later: () => session.browse(1),
    skip,
    undo,
    leave,
    ...toggles,
  });

  return { open, setOpen, undo, skip, toggles };
}
