import { withClient } from "./postgres-connection.ts";

/** The database's time, with ours just before and after. It makes and migrates nothing. */
export function readPostgresClock(url: string): Promise<Record<"theirs" | "before" | "after", number>> {
  return withClient(url, async (client) => {
    const before = Date.now();
    const { rows } = await client.query<{ now: Date }>("SELECT now()");
    return { theirs: Number(rows[0]!.now), before, after: Date.now() };
  });
}
