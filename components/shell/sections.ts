import type { Me } from "@/lib/api/client/accounts";

export interface NavigationItem {
  label: string;
  path: string;
  /** By default, leads. `team` is leads too, but only on a server with accounts. */
  audience?: "everyone" | "team";
  /** Pages under this tab, with addresses of their own. */
  parts?: NavigationItem[];
}

export function isFor({ audience }: NavigationItem, { team, user }: Me): boolean {
  return audience === "everyone" || (user?.role === "lead" && (team || audience !== "team"));
}

/** The links in the top bar. */
export const SECTIONS: NavigationItem[] = [
  { label: "Batches", path: "/", audience: "everyone" },
  { label: "Leaderboard", path: "/leaderboard" },
  { label: "Judge", path: "/judge" },
  { label: "Disagreements", path: "/disagreements", audience: "team" },
  { label: "Team", path: "/team", audience: "team" },
  { label: "Settings", path: "/settings" },
];
