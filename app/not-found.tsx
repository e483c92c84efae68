import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export default function NotFound(): ReactNode {
  return (
    <AppShell>
      <EmptyState icon={SearchX} as="h1" title="No such page" actions={<LinkButton href="/">All batches</LinkButton>}>
        Nothing lives at this address.
      </EmptyState>
    </AppShell>
  );
}
