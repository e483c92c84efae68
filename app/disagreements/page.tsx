import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DisagreementsScreen } from "@/components/disagreements/disagreements-screen";
import { AppShell } from "@/components/shell/app-shell";

export const metadata: Metadata = { title: "Disagreements" };

export default async function DisagreementsPage({
  searchParams,
}: {
  searchParams: Promise<{ batch?: string }>;
}): Promise<ReactNode> {
  return (
    <AppShell>
      <DisagreementsScreen batchId={(await searchParams).batch} />
    </AppShell>
  );
}
