import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CompareModelsScreen } from "@/components/compare-models/compare-models-screen";
import { AppShell } from "@/components/shell/app-shell";

export const metadata: Metadata = { title: "Compare models" };

export default function CompareModelsPage(): ReactNode {
  return (
    <AppShell>
      <CompareModelsScreen />
    </AppShell>
  );
}
