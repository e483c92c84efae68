import pg from "pg";
import { connectionTo } from "./postgres.ts";

/** The database's time, with ours just before and after. It makes and migrates nothing. */
export async function readPostgresClock(url: string): Promise<Record<"theirs" | "before" | "after", number>> {
  const client = new pg.Client(connectionTo(url));
  await client.connect();
  try {
    const before = Date.now();
    const { rows } = await client.query<{ now: Date }>("SELECT now()");
    return { theirs: Number(rows[0]!.now), before, after: Date.now() };
  } finally {
    await client.end();
  }
}
