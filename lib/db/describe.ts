import { stat } from "node:fs/promises";
import { sqliteFile, type Database } from "./database.ts";

export interface DatabaseView {
  kind: "SQLite" | "PostgreSQL";
  version: string;
  /** The file, or the database and its host. Never the URL, which may hold a password. */
  place: string;
  bytes: number;
}

async function describeSqlite({ sql }: Database, file: string): Promise<DatabaseView> {
  const [row] = await sql.rows<{ version: string }>`SELECT sqlite_version() AS "version"`;
  const files = await Promise.all([file, `${file}-wal`].map((part) => stat(part).catch(() => ({ size: 0 }))));
  return { kind: "SQLite", version: row!.version, place: file, bytes: files.reduce((sum, { size }) => sum + size, 0) };
}

async function describePostgres({ sql }: Database, url: string): Promise<DatabaseView> {
  const [row] = await sql.rows<{ version: string; name: string; bytes: number }>`
    SELECT split_part(current_setting('server_version'), ' ', 1) AS "version", current_database()::text AS "name",
      pg_database_size(current_database()) AS "bytes"`;
  const address = URL.parse(url);
  const host = address?.searchParams.get("host") ?? address?.host;
  const { version, name, bytes } = row!;
  return { kind: "PostgreSQL", version, place: host ? `${name} at ${host}` : name, bytes };
}

export function describeDatabase(db: Database, dataDir: string, url?: string): Promise<DatabaseView> {
  return url ? describePostgres(db, url) : describeSqlite(db, sqliteFile(dataDir));
}
