import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LeaderboardScreen } from "@/components/leaderboard/leaderboard-screen";
import { AppShell } from "@/components/shell/app-shell";

export const metadata: Metadata = { title: "Leaderboard" };

export default function LeaderboardPage(): ReactNode {
  return (
    <AppShell>
      <LeaderboardScreen />
    </AppShell>
  );
}
