import type { Metadata } from "next";
import type { ReactNode } from "react";
import { BatchesScreen } from "@/components/batches/batches-screen";
import { AppShell } from "@/components/shell/app-shell";

export const metadata: Metadata = { title: "Batches · Tiebreak" };

export default function BatchesPage(): ReactNode {
  return (
    <AppShell>
      <BatchesScreen />
    </AppShell>
  );
}
