import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PooledJudgeScreen } from "@/components/judge/pooled-judge-screen";
import { AppShell } from "@/components/shell/app-shell";

export const metadata: Metadata = { title: "Judge" };

export default function PooledJudgePage(): ReactNode {
  return (
    <AppShell>
      <PooledJudgeScreen />
    </AppShell>
  );
}
