import { useAddress } from "@/components/ui/use-address";
import type { BatchSummary } from "@/lib/api/client/batches";

interface View {
  label: string;
  states: BatchSummary["state"][];
  /** Work is done oldest first, and looked up newest first. */
  order: "oldest" | "newest";
}

/** By the value of `show` in the address. */
export const VIEWS: Record<string, View> = {
  "": { label: "To do", states: ["open", "ready", "stale", "broken"], order: "oldest" },
  open: { label: "To review", states: ["open"], order: "oldest" },
  ready: { label: "Ready", states: ["ready"], order: "oldest" },
  "signed-off": { label: "Signed off", states: ["signed-off"], order: "newest" },
  all: { label: "All", states: ["open", "ready", "signed-off", "stale", "broken"], order: "newest" },
};

export interface Filter {
  show: string;
  path: string;
  from: string;
  to: string;
  offset: number;
}

const DAY = /^\d{4}-\d\d-\d\d$/;

/** The filter lives in the address, so that Back and a shared link bring the same list. A change goes to page one. */
export function useBatchFilter(): [Filter, (change: Partial<Filter>) => void] {
  const { text, change } = useAddress();
  const day = (name: string): string => (DAY.test(text(name)) ? text(name) : "");
  const filter = {
    show: Object.hasOwn(VIEWS, text("show")) ? text("show") : "",
    path: text("path"),
    from: day("from"),
    to: day("to"),
    offset: Math.max(0, Number.parseInt(text("offset")) || 0),
  };
  return [filter, ({ offset, ...changed }) => change({ ...changed, offset: offset || "" })];
}
