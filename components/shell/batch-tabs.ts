import type { NavigationItem } from "./sections";

/** The tabs of a batch. Each `path` is a folder of app/batches/[id]. */
export const BATCH_TABS: NavigationItem[] = [
  { label: "Ranking", path: "" },
  { label: "Matrix", path: "/matrix" },
  { label: "Cycles", path: "/cycles" },
  { label: "Judge", path: "/judge" },
  { label: "Fit", path: "/fit" },
  { label: "Team", path: "/team", audience: "team" },
  { label: "Sign-off", path: "/signoff" },
];
