"use client";

import { Tooltip } from "@base-ui/react/tooltip";
import { QueryClientProvider } from "@tanstack/react-query";
import { useEffect, useState, type ReactNode } from "react";
import { UnsentVotes } from "@/components/review/unsent-votes";
import { followServer } from "@/lib/api/client/live";
import { createQueryClient } from "@/lib/api/client/query-client";

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createQueryClient);
  useEffect(() => followServer(client), [client]);
  return (
    <QueryClientProvider client={client}>
      <Tooltip.Provider delay={500}>{children}</Tooltip.Provider>
      <UnsentVotes />
    </QueryClientProvider>
  );
}
