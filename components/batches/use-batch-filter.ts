import { useAddress } from "@/components/ui/use-address";
import { STAGES, type Stage } from "@/lib/standing/stage";

interface View {
  label: string;
  stages: readonly Stage[];
  /** Work is done oldest first, and looked up newest first. */
  order: "oldest" | "newest";
}

/** By the value of `show` in the address. */
export const VIEWS: Record<string, View> = {
  "": {
    label: "To do",
    stages: ["broken", "uncompared", "judging", "review", "decide", "ready", "stale"],
    order: "oldest",
  },
  open: { label: "To review", stages: ["review"], order: "oldest" },
  ready: { label: "To sign off", stages: ["decide", "ready"], order: "oldest" },
  "sent-back": { label: "Sent back", stages: ["sent-back"], order: "oldest" },
  "signed-off": { label: "Signed off", stages: ["accepted", "rejected"], order: "newest" },
  all: { label: "All", stages: STAGES.filter((stage) => stage !== "archived"), order: "newest" },
  archived: { label: "Archive", stages: ["archived"], order: "newest" },
};

export interface Filter {
  show: string;
  path: string;
  from: string;
  to: string;
  /** `open` lists the batches of studies too, as a path that is searched for does. */
  studies: string;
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
    studies: text("studies"),
    offset: Math.max(0, Number.parseInt(text("offset")) || 0),
  };
  return [filter, ({ offset, ...changed }) => change({ ...changed, offset: offset || "" })];
}
