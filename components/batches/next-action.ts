import type { BatchSummary } from "@/lib/api/client/batches";
import type { NextAction } from "@/lib/standing/stage";

/** The page on which each action is taken, under the batch's own. */
const PAGES: Record<NextAction["action"], string> = {
  repair: "",
  compare: "",
  wait: "",
  review: "/review",
  decide: "/signoff",
  accept: "/signoff",
  reopen: "/signoff",
};

interface ActionLink {
  label: string;
  href: string;
  /** Somebody should do it now. */
  isDue: boolean;
}

/** Where the batch's next action leads. With none, or in a folder that takes no change, it leads to the result. */
export function actionLink({
  id,
  next,
  readOnly,
  stage,
}: Pick<BatchSummary, "id" | "next" | "stage"> & { readOnly?: boolean }): ActionLink {
  const base = `/batches/${id}`;
  if (stage === "archived") return { label: "Open", href: base, isDue: false };
  if (!next) return { label: "Verdict", href: `${base}/signoff`, isDue: false };
  if (readOnly) return { label: "Ranking", href: base, isDue: false };
  const page = PAGES[next.action];
  return { label: next.label, href: base + page, isDue: page !== "" && stage !== "sent-back" };
}
