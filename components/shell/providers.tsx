"use client";

import { Tooltip } from "@base-ui/react/tooltip";
import { QueryClientProvider } from "@tanstack/react-query";
import { useEffect, useState, type ReactNode } from "react";
import { UnsentVotes } from "@/components/review/unsent-votes";
import { followServer } from "@/lib/api/client/live";
import { createQueryClient } from "@/lib/api/client/query-client";
import { pressOnce } from "./one-press";

interface Props {
  /** Null while nobody is signed in. */
  onStreamEnded: (() => void) | null;
  children: ReactNode;
}

export function Providers({ onStreamEnded, children }: Props): ReactNode {
  const [client] = useState(createQueryClient);
  useEffect(() => (onStreamEnded ? followServer(client, onStreamEnded) : undefined), [client, onStreamEnded]);
  useEffect(pressOnce, []);
  return (
    <QueryClientProvider client={client}>
      <Tooltip.Provider delay={500}>{children}</Tooltip.Provider>
      <UnsentVotes />
    </QueryClientProvider>
  );
}
