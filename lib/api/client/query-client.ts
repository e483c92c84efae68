import { QueryClient } from "@tanstack/react-query";
import { isTransient } from "./transport.ts";

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // The server is often on this very machine, where the browser's "offline" means nothing.
      queries: { networkMode: "always", retry: (failures, error) => failures < 2 && isTransient(error) },
      mutations: { networkMode: "always" },
    },
  });
}
