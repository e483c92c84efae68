import { ColumnTypeEnum, type SqlDriverAdapter, type SqlQueryable } from "@prisma/driver-adapter-utils";
import type { Prisma } from "./generated/sqlite/client.ts";

type Scalar = string | number | boolean | Date | null | undefined;
/** A list becomes `(a, b)`, and must not be empty. */
type Value = Scalar | readonly Scalar[];

interface NewRows {
  Task: Prisma.TaskCreateManyInput;
  Vote: Prisma.VoteCreateManyInput;
  Showing: Prisma.ShowingCreateManyInput;
  DirtyQuestion: Prisma.DirtyQuestionCreateManyInput;
  AuditSubject: Prisma.AuditSubjectCreateManyInput;
  LineCopy: Prisma.LineCopyCreateManyInput;
  Delivery: Prisma.DeliveryCreateManyInput;
}

/** Keeps a statement's parameters within what either database takes. */
const ROWS_PER_INSERT = 1000;
/** The adapters need a type only for values that come as text and are not. */
const UNTYPED = { scalarType: "unknown", arity: "scalar" } as const;

function valueOf(cell: unknown, type: number | undefined): unknown {
  if (cell === null) return null;
  if (type === ColumnTypeEnum.DateTime) return new Date(cell as string);
  if (type === ColumnTypeEnum.Boolean) return Boolean(cell);
  return type === ColumnTypeEnum.Int64 ? Number(cell) : cell;
}

/**
 * Plain SQL on Prisma's own connections, for the queries behind every deal and vote: Prisma's client spends several
 * times as long on each as the database does. Write only what both databases take, and quote every name.
 */
export class Sql {
  constructor(private readonly connection: SqlQueryable) {}

  /** A template whose values are bound, never pasted in. */
  rows<Row>(texts: TemplateStringsArray, ...values: Value[]): Promise<Row[]> {
    return this.#query((bind) => String.raw({ raw: texts }, ...values.map(bind)));
  }

  /** Leaves out a row whose unique key is taken, and says how many went in. Each row must have the same keys. */
  async insert<Table extends keyof NewRows>(table: Table, rows: readonly NewRows[Table][]): Promise<number> {
    const columns = Object.keys(rows[0] ?? {}) as (keyof NewRows[Table] & string)[];
    let count = 0;
    for (let from = 0; from < rows.length; from += ROWS_PER_INSERT) {
      const tuples = rows.slice(from, from + ROWS_PER_INSERT).map((row) => columns.map((name) => row[name] as Scalar));
      const names = columns.map((name) => `"${name}"`).join();
      const inserted = await this.#query(
        (bind) =>
          `INSERT INTO "${table}" (${names}) VALUES ${tuples.map(bind).join()} ON CONFLICT DO NOTHING RETURNING 1`,
      );
      count += inserted.length;
    }
    return count;
  }

  async #query<Row>(write: (bind: (value: Value) => string) => string): Promise<Row[]> {
    const args: unknown[] = [];
    const bind = (value: Value): string => {
      if (Array.isArray(value)) return `(${value.map(bind).join()})`;
      args.push(value ?? null);
      return this.connection.provider === "postgres" ? `$${args.length}` : "?";
    };
    const sql = write(bind);
    const argTypes = args.map(() => UNTYPED);
    const { columnNames, columnTypes, rows } = await this.connection.queryRaw({ sql, args, argTypes });
    return rows.map(
      (row) => Object.fromEntries(columnNames.map((name, at) => [name, valueOf(row[at], columnTypes[at])])) as Row,
    );
  }
}

export class SqlDatabase extends Sql {
  constructor(private readonly adapter: SqlDriverAdapter) {
    super(adapter);
  }

  /** Inside, use only the `Sql` that is given. */
  async transaction<Result>(job: (sql: Sql) => Promise<Result>): Promise<Result> {
    const transaction = await this.adapter.startTransaction();
    const send = async (sql: string): Promise<void> => {
      // SQLite's adapter sends these itself. PostgreSQL's only gives the connection back.
      if (!transaction.options.usePhantomQuery) await transaction.executeRaw({ sql, args: [], argTypes: [] });
    };
    let result: Result;
    try {
      result = await job(new Sql(transaction));
      await send("COMMIT");
    } catch (error) {
      await send("ROLLBACK").catch(() => undefined);
      await transaction.rollback();
      throw error;
    }
    await transaction.commit();
    return result;
  }
}
