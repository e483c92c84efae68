import type { NavigationItem } from "./sections";

/** Each `path` is a folder of app/batches/[id]. */
const DETAIL_TABS: NavigationItem[] = [
  { label: "Matrix", path: "/matrix" },
  { label: "Cycles", path: "/cycles" },
  { label: "Judge", path: "/judge" },
];

export const BATCH_TABS: NavigationItem[] = [
  { label: "Ranking", path: "" },
  { label: "Fit", path: "/fit" },
  { label: "Details", path: "/matrix", parts: DETAIL_TABS },
  { label: "Team", path: "/team", audience: "team" },
  { label: "Sign-off", path: "/signoff" },
];
