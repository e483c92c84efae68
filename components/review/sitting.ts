import { withStorage } from "@/lib/api/client/storage";
import type { Act, Remarks, Vote } from "@/lib/api/client/tasks";

/** A vote or a skip, with the vote that it replaced. */
export interface Step {
  act: Act;
  replaced?: Vote;
}

/** What only this tab knows, and a reload must not lose. */
export interface Sitting {
  steps: Step[];
  /** Remarks that no vote has carried yet, by task. */
  drafts: Partial<Record<string, Remarks>>;
}

/** Each holds its task, brief and all. Beyond these, undo goes by the order of the answers. */
const STEPS_KEPT = 20;

export function loadSitting(key: string): Sitting {
  return withStorage(() => JSON.parse(sessionStorage.getItem(key)!) as Sitting | null) ?? { steps: [], drafts: {} };
}

export function saveSitting(key: string, { steps, drafts }: Sitting): void {
  withStorage(() => sessionStorage.setItem(key, JSON.stringify({ steps: steps.slice(-STEPS_KEPT), drafts })));
}
