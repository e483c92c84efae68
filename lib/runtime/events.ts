import { EventEmitter } from "node:events";

export interface Change {
  /** Null when any batch may have changed, or the list of them. */
  batch: string | null;
  /** Only the list has caught up with a change that was told before. */
  listOnly: boolean;
  /** Rises with every change that this server hears of. */
  revision: number;
}

/** Tells open pages that something changed. It never says what: they ask again, with their own rights. */
export class Events {
  revision = 0;
  readonly #emitter = new EventEmitter<{ change: [Change]; close: [] }>().setMaxListeners(0);
  #changedAt = performance.now();
  #isClosed = false;

  /** The time since the last change, or since the server started. */
  get quietMs(): number {
    return Math.floor(performance.now() - this.#changedAt);
  }

  get hasListeners(): boolean {
    return this.#emitter.listenerCount("change") > 0;
  }

  emit(batch: string | null, listOnly = false): void {
    this.#changedAt = performance.now();
    this.#emitter.emit("change", { batch, listOnly, revision: ++this.revision });
  }

  /** Gives the function that unsubscribes. */
  subscribe(onChange: (change: Change) => void, onClose: () => void): () => void {
    if (this.#isClosed) queueMicrotask(onClose);
    this.#emitter.on("change", onChange).on("close", onClose);
    return () => this.#emitter.off("change", onChange).off("close", onClose);
  }

  /** Ends every stream, which would otherwise keep the server from stopping. */
  close(): void {
    this.#isClosed = true;
    this.#emitter.emit("close");
  }
}
