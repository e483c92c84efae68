import { useSyncExternalStore } from "react";
import { EMPTY_OUTBOX, outbox, type OutboxState } from "@/lib/api/client/outbox";

/** One part of the outbox's state. `select` must not build a new object. */
export function useOutbox<Part>(select: (state: OutboxState) => Part): Part {
  return useSyncExternalStore(
    outbox.subscribe,
    () => select(outbox.getState()),
    () => select(EMPTY_OUTBOX),
  );
}
