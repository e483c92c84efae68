import type { Change, Events } from "../runtime/events.ts";

/** The first change goes out at once. Those that follow within this time go out as one event for each batch. */
const GATHER_MS = 25;
const HEARTBEAT_MS = 15_000;
const MOST_BATCHES_NAMED = 20;

interface Subscription {
  /** What to tell this listener of a change, or null for nothing. */
  view(change: Change): { batch?: string | null; listOnly?: boolean } | null;
  /** Asked before each event, so that a stream ends when its listener's rights do. */
  stillAllowed(): Promise<boolean>;
}

/**
 * Server-sent events. The first comes at once, and its `id` says for how many milliseconds nothing has changed, so that
 * a page knows whether it has missed anything.
 */
export function eventStream(events: Events, { view, stillAllowed }: Subscription): Response {
  const encoder = new TextEncoder();
  let stop = (): void => undefined;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const gathered = new Map<string, object>();
      let timer: NodeJS.Timeout | undefined;
      let isOpen = true;
      let flushedAt = -Infinity;
      const write = (text: string): void => controller.enqueue(encoder.encode(text));
      const end = (): void => {
        if (isOpen) controller.close();
        stop();
      };
      const flush = async (): Promise<void> => {
        // A listener that has stopped reading would otherwise fill the memory.
        if (!(await stillAllowed().catch(() => false)) || (controller.desiredSize ?? 0) < -1000) return end();
        timer = undefined;
        flushedAt = performance.now();
        if (!isOpen) return;
        const told = gathered.size > MOST_BATCHES_NAMED ? [{ revision: events.revision }] : [...gathered.values()];
        gathered.clear();
        write(told.map((data) => `data: ${JSON.stringify(data)}\n\n`).join("") || ":\n\n");
      };
      const flushSoon = (): void =>
        void (timer ??= setTimeout(flush, Math.max(0, flushedAt + GATHER_MS - performance.now())));
      const heartbeat = setInterval(flushSoon, HEARTBEAT_MS);
      const unsubscribe = events.subscribe((change) => {
        const shown = view(change);
        if (!shown) return;
        gathered.set(`${shown.batch} ${shown.listOnly}`, { ...shown, revision: change.revision });
        flushSoon();
      }, end);
      stop = () => {
        isOpen = false;
        unsubscribe();
        clearInterval(heartbeat);
        clearTimeout(timer);
      };
      write(`retry: 1000\nid: ${events.quietMs}\ndata: ${JSON.stringify({ revision: events.revision })}\n\n`);
    },
    cancel: () => stop(),
  });
  const headers = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store, no-transform",
    // Or nginx holds events back until its buffer is full.
    "X-Accel-Buffering": "no",
  };
  return new Response(body, { headers });
}
