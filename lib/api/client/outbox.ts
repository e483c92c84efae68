import { withStorage } from "./storage.ts";
import { sendAct, type Act } from "./tasks.ts";
import { ApiError, isTransient } from "./transport.ts";

const RETRY_MS = 2000;
/** The server is often on this machine, where taking a vote would compete with painting the next pair. */
const SEND_AFTER_MS = 50;

export interface OutboxState {
  /** Not yet acknowledged, oldest first. */
  pending: readonly Act[];
  /** Why the last try failed, while acts are waiting for another. */
  trouble: string | null;
  refused: readonly { act: Act; reason: string }[];
  /** Why the folder does not go by the last vote, although it was saved. */
  overridden: string | null;
}

export const EMPTY_OUTBOX: OutboxState = { pending: [], trouble: null, refused: [], overridden: null };

const isSignedOut = (error: unknown): boolean => error instanceof ApiError && error.status === 401;

/** Keeps a reviewer's acts in the browser's storage, and sends them in order until each is taken or refused. */
class Outbox {
  #state = EMPTY_OUTBOX;
  /** Where the acts of whoever is signed in are stored. Sent as somebody else's, they would be refused. */
  #prefix = "";
  #sending = false;
  #retry: ReturnType<typeof setTimeout> | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #settledListeners = new Set<(act: Act, taken: boolean) => void>();

  readonly getState = (): OutboxState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  onSettled(listener: (act: Act, taken: boolean) => void): () => void {
    this.#settledListeners.add(listener);
    return () => this.#settledListeners.delete(listener);
  }

  /** Takes up what an earlier page left unsent. It comes before any `add`. */
  resume(userId: string): void {
    this.#prefix = `tiebreak.unsent.${userId}.`;
    const known = new Set(this.#state.pending.map(this.#keyOf));
    const stored = withStorage(() => Object.entries<string>(localStorage)) ?? [];
    const left = stored
      .filter(([key]) => key.startsWith(this.#prefix) && !known.has(key))
      .map(([, text]) => JSON.parse(text) as Act);
    this.#update({ pending: [...this.#state.pending, ...left].sort((a, b) => a.seq - b.seq) });
    void this.flush();
  }

  add(act: Act): void {
    withStorage(() => localStorage.setItem(this.#keyOf(act), JSON.stringify(act)));
    this.#update({ pending: [...this.#state.pending, act] });
    setTimeout(() => void this.flush(), SEND_AFTER_MS);
  }

  dismissRefused(): void {
    this.#update({ refused: [] });
  }

  dismissOverridden(): void {
    this.#update({ overridden: null });
  }

  async flush(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    // Order matters only within a batch, so one that cannot be written holds up no other.
    const stuck = new Map<string, Error>();
    for (let act; (act = this.#state.pending.find(({ task }) => !stuck.has(task.batch.id)));) {
      const error = await sendAct(act).then(
        ({ overridden }) => this.#update({ overridden: overridden?.message ?? null }),
        (failure: Error) => failure,
      );
      if (error && (isTransient(error) || isSignedOut(error))) stuck.set(act.task.batch.id, error);
      else this.#settle(act, error ?? null);
    }
    this.#sending = false;
    const [trouble] = stuck.values();
    this.#update({ trouble: trouble?.message ?? null });
    // The next sign-in may be somebody else's, in another tab. The reviewer's own reloads this page, which resumes.
    if (trouble && !isSignedOut(trouble)) this.#retry = setTimeout(() => void this.flush(), RETRY_MS);
  }

  // A key for each act, so that two tabs never overwrite each other's. If both send one, the server takes it once.
  readonly #keyOf = (act: Act): string => `${this.#prefix}${act.task.id}.${act.seq}`;

  #settle(act: Act, refusal: Error | null): void {
    withStorage(() => localStorage.removeItem(this.#keyOf(act)));
    const { pending, refused } = this.#state;
    this.#update({
      pending: pending.filter((other) => other !== act),
      refused: refusal ? [...refused, { act, reason: refusal.message }] : refused,
    });
    this.#settledListeners.forEach((listener) => listener(act, refusal === null));
  }

  #update(changes: Partial<OutboxState>): void {
    this.#state = { ...this.#state, ...changes };
    this.#listeners.forEach((listener) => listener());
  }
}

export const outbox = new Outbox();
