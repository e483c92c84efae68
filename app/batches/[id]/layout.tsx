import type { ReactNode } from "react";
import { LostRulingsNotice } from "@/components/batches/lost-rulings-notice";
import { AppShell } from "@/components/shell/app-shell";
import { BatchFrame } from "@/components/shell/batch-frame";

interface Props {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

export default async function BatchLayout({ params, children }: Props): Promise<ReactNode> {
  const { id } = await params;
  return (
    <AppShell>
      <BatchFrame batchId={id}>
        <LostRulingsNotice batchId={id} />
        {children}
      </BatchFrame>
    </AppShell>
  );
}
