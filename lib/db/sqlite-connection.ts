import Libsql from "libsql";
import { errorCode, errorMessage } from "../contract/error.ts";

export const BUSY_TIMEOUT_MS = 10_000;
/** Each length of an `IN` list is a statement of its own. */
const STATEMENTS_KEPT = 500;

interface Query {
  sql: string;
  args: unknown[];
}

interface Prepared {
  statement: Libsql.Statement;
  columns: string[];
  columnTypes: string[];
}

type Result = Omit<Prepared, "statement"> & { rows: unknown[]; rowsAffected: number };

interface Transaction {
  execute(query: Query): Promise<Result>;
  commit(): Promise<void>;
  rollback(): Promise<void>;
}

/** Prisma passes on only the message, so the code goes into it. */
function explained<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw errorCode(error) ? Object.assign(error!, { message: `${errorCode(error)}: ${errorMessage(error)}` }) : error;
  }
}

/**
 * What Prisma's adapter uses of a libSQL client. The stock client opens a connection for each transaction, and prepares
 * each statement anew, which takes longer than running it. One connection is safe, because the adapter lets nothing else
 * run on it until a transaction ends.
 */
export class SqliteConnection {
  readonly #database: Libsql.Database;
  readonly #prepared = new Map<string, Prepared>();

  constructor(file: string) {
    this.#database = new Libsql(file);
    // FULL syncs the log at each commit, so that what is acknowledged outlasts a power cut.
    this.#exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA synchronous = FULL`);
  }

  async execute({ sql, args }: Query): Promise<Result> {
    // The binding takes no booleans.
    const values = args.map((value) => (typeof value === "boolean" ? Number(value) : value));
    return explained(() => {
      const { statement, ...shape } = this.#prepare(sql);
      return shape.columns.length > 0
        ? { ...shape, rows: statement.all(values), rowsAffected: 0 }
        : { ...shape, rows: [], rowsAffected: statement.run(values).changes };
    });
  }

  async transaction(): Promise<Transaction> {
    // Taking the write lock first, since SQLite does not wait for a reader's upgrade.
    this.#exec("BEGIN IMMEDIATE");
    return {
      execute: (query) => this.execute(query),
      commit: async () => this.#end("COMMIT"),
      rollback: async () => this.#end("ROLLBACK"),
    };
  }

  close(): void {
    this.#prepared.clear();
    this.#database.close();
  }

  #end(sql: "COMMIT" | "ROLLBACK"): void {
    try {
      this.#exec(sql);
    } finally {
      // A commit that fails may leave the transaction open.
      if (this.#database.inTransaction) this.#exec("ROLLBACK");
    }
  }

  #exec(sql: string): void {
    explained(() => this.#database.exec(sql));
  }

  #prepare(sql: string): Prepared {
    const known = this.#prepared.get(sql);
    if (known) return known;
    const statement = this.#database.prepare(sql);
    const columns = statement.columns();
    const prepared = {
      statement: columns.length > 0 ? statement.raw(true) : statement,
      columns: columns.map(({ name }) => name),
      columnTypes: columns.map(({ type }) => type ?? ""),
    };
    if (this.#prepared.size >= STATEMENTS_KEPT) this.#prepared.clear();
    this.#prepared.set(sql, prepared);
    return prepared;
  }
}
