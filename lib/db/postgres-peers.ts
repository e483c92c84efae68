import { randomUUID } from "node:crypto";
import pg from "pg";
import { errorMessage } from "../contract/error.ts";
import type { News, Peers } from "./peers.ts";
import { connectionTo, prepareSession, SERVING_LOCK } from "./postgres-connection.ts";

const CHANNEL = "tiebreak";
const RECONNECT_MS = 1000;

/** Advisory locks queue the servers for each batch, and notifications carry their news. */
export class PostgresPeers implements Peers {
  readonly #self = randomUUID();
  /** Apart from Prisma's pool: a write that holds one of these needs those, and must never wait for itself. */
  readonly #locks: pg.Pool;
  #listener: (news: News) => void = () => undefined;
  #listening: pg.Client | null = null;
  #isClosed = false;

  private constructor(private readonly url: string) {
    // The pool discards an idle connection that fails, and makes a new one when it needs it.
    this.#locks = new pg.Pool(connectionTo(url)).on("error", () => undefined);
  }

  static async join(url: string): Promise<PostgresPeers> {
    const peers = new PostgresPeers(url);
    await peers.#listen();
    return peers;
  }

  async queue<Result>(batchId: string, write: () => Promise<Result>): Promise<Result> {
    const client = await this.#locks.connect();
    try {
      // PostgreSQL ends an idle transaction, and so the turn of a server that has stopped. A slow write only loses its
      // place in the queue by that, since the folder's lock guards the files.
      await client.query("BEGIN");
      await client.query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", [batchId]);
      return await write();
    } finally {
      // Ending a connection that cannot unlock frees its lock too.
      await client.query("ROLLBACK").then(
        () => client.release(),
        () => client.release(true),
      );
    }
  }

  tell(news: News): void {
    const payload = JSON.stringify({ from: this.#self, ...news });
    // News that is lost is made up for: the others watch the folders too.
    this.#listening?.query("SELECT pg_notify($1, $2)", [CHANNEL, payload]).catch(() => undefined);
  }

  onNews(listener: (news: News) => void): void {
    this.#listener = listener;
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    await Promise.all([this.#listening?.end(), this.#locks.end()]);
  }

  async #listen(): Promise<void> {
    const client = new pg.Client(connectionTo(this.url));
    client.on("error", (error) => console.warn(`The connection to PostgreSQL was lost: ${errorMessage(error)}`));
    client.on("notification", ({ payload = "{}" }) => {
      const { from, ...news } = JSON.parse(payload) as News & { from: string };
      if (from !== this.#self) this.#listener(news);
    });
    await client.connect();
    await prepareSession(client, this.url);
    await client.query(`SELECT pg_advisory_lock_shared(${SERVING_LOCK})`);
    await client.query(`LISTEN ${CHANNEL}`);
    this.#listening = client.once("end", () => this.#reconnect());
    if (this.#isClosed) await client.end();
  }

  #reconnect(): void {
    this.#listening = null;
    if (this.#isClosed) return;
    setTimeout(() => {
      this.#listen().then(
        // Any news may have been missed meanwhile.
        () => this.#listener({ batch: null, isSetting: true }),
        () => this.#reconnect(),
      );
    }, RECONNECT_MS).unref();
  }
}
