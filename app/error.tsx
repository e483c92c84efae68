"use client";

import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { ErrorState } from "@/components/ui/states";

export default function ErrorPage({ error, reset }: { error: Error; reset: () => void }): ReactNode {
  return (
    <AppShell>
      <ErrorState as="h1" title="This page failed" error={error} onRetry={reset} />
    </AppShell>
  );
}
