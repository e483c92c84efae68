import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { BatchFrame } from "@/components/shell/batch-frame";

interface Props {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

export default async function BatchLayout({ params, children }: Props): Promise<ReactNode> {
  return (
    <AppShell>
      <BatchFrame batchId={(await params).id}>{children}</BatchFrame>
    </AppShell>
  );
}
