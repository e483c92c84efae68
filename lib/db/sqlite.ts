import { PrismaLibSql } from "@prisma/adapter-libsql";
import { connect, type Database } from "./client.ts";
import { PrismaClient } from "./generated/sqlite/client.ts";
import { SqliteConnection } from "./sqlite-connection.ts";
import { keepBeforeUpgrade, migrateSqlite } from "./sqlite-migrate.ts";

type Client = ReturnType<PrismaLibSql["createClient"]>;

class OneConnection extends PrismaLibSql {
  override createClient({ url }: { url: string }): Client {
    return new SqliteConnection(url) as unknown as Client;
  }
}

export function openSqlite(file: string): Promise<Database> {
  migrateSqlite(file, { beforeUpgrade: (first) => keepBeforeUpgrade(file, first) });
  return connect(PrismaClient, new OneConnection({ url: file }));
}
