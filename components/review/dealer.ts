import type { QueryClient } from "@tanstack/react-query";
import { outbox } from "@/lib/api/client/outbox";
import { dealQuery, type Act, type Deal, type QueueFilter, type Task } from "@/lib/api/client/tasks";
import { isTransient } from "@/lib/api/client/transport";
import { errorCode } from "@/lib/contract/error";

/** With nothing on screen: how soon to ask again, since leases end, judges append, and servers and reviewers come back. */
const ASK_AGAIN_MS = 3000;

export interface Hand {
  /** The task on screen, then the one to preload. */
  queue: readonly Task[];
  /** The server's last word, for its progress. */
  deal: Deal | null;
  /** The server has said that nothing is left, and nothing has been done since. */
  exhausted: boolean;
  /** The task on screen, if the server has stopped dealing it: another answer closed it, or settled its batch. */
  needless: Task | null;
  error: Error | null;
}

/** Keeps a task on screen and the next one in hand. Only the reviewer ever replaces the one on screen. */
export class Dealer {
  hand: Hand = { queue: [], deal: null, exhausted: false, needless: null, error: null };
  /** Tasks acted on since the running request began, which its answer cannot know of. */
  #overtaken = new Set<string>();
  /** The task last put back. The server may not deal it, if its question has closed meanwhile. */
  #recalled: Task | null = null;
  #running = Promise.resolve();
  #waiting = false;
  #wantsSkipped = false;
  #stopped = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly client: QueryClient,
    private readonly batchId: string | null,
    private readonly filter: QueueFilter,
    private readonly onChange: () => void,
  ) {}

  /** The acts in this room's batches that the server does not have yet. */
  unsent(): Act[] {
    return outbox.getState().pending.filter(({ task }) => this.batchId === null || task.batch.id === this.batchId);
  }

  discard(task: Task): void {
    this.#overtaken.add(task.id);
    this.#update({ queue: this.hand.queue.filter(({ id }) => id !== task.id), exhausted: false });
  }

  putBack(task: Task): void {
    this.#recalled = task;
    this.#update({
      queue: [task, ...this.hand.queue.filter(({ id }) => id !== task.id)],
      exhausted: false,
      needless: null,
    });
  }

  /** Asks the server again: after the running request, and once for a burst of calls. */
  refill({ skipped = false } = {}): void {
    this.#stopped = false;
    this.#wantsSkipped ||= skipped;
    if (this.#waiting) return;
    this.#waiting = true;
    this.#running = this.#running.then(() => this.#ask());
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  async #ask(): Promise<void> {
    const skipped = this.#wantsSkipped;
    this.#waiting = this.#wantsSkipped = false;
    this.#overtaken = new Set(this.unsent().map(({ task }) => task.id));
    clearTimeout(this.#timer);
    try {
      this.#take(await this.client.fetchQuery(dealQuery(this.batchId, { ...this.filter, ahead: true, skipped })));
    } catch (error) {
      this.#update({ error: error as Error });
    }
    const { queue, error } = this.hand;
    if (!this.#stopped && (error ? isTransient(error) || errorCode(error) === "excluded" : queue.length === 0)) {
      this.#timer = setTimeout(() => this.refill(), ASK_AGAIN_MS);
    }
  }

  #take(deal: Deal): void {
    const [onScreen = null] = this.hand.queue;
    const dealt = [deal.task, deal.next].filter((task) => task != null);
    const fresh = dealt.filter(({ id }) => id !== onScreen?.id && !this.#overtaken.has(id));
    const queue = (onScreen ? [onScreen, ...fresh] : fresh).slice(0, 2);
    const isCurrent = this.#overtaken.size === 0;
    const passedOver = isCurrent && onScreen !== this.#recalled && !dealt.some(({ id }) => id === onScreen?.id);
    this.#update({
      queue,
      deal,
      exhausted: isCurrent && queue.length === 0,
      needless: passedOver ? onScreen : null,
      error: null,
    });
  }

  #update(changes: Partial<Hand>): void {
    this.hand = { ...this.hand, ...changes };
    this.onChange();
  }
}
