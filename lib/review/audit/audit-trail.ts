import pMap from "p-map";
import { pairId } from "../../contract/digest.ts";
import { entriesAbout } from "../../db/tables/audit-subjects.ts";
import type { Act } from "../acts.ts";
import type { Context } from "../context.ts";
import { viewEntry, type EntryView } from "./entry-view.ts";
import { releasedActs } from "./released-entries.ts";

const PAGE = 100;

interface AuditFilter {
  batch?: string;
  person?: string;
  /** By hash. */
  image?: string;
  /** Its id, or its two hashes with a comma between them. */
  pair?: string;
  /** Only entries older than the one with this id. */
  before?: number;
}

interface AuditTrail {
  entries: EntryView[];
  /** The `before` of the next page. */
  older: number | null;
}

function idOfPair(pair: string): string {
  const [first, second] = pair.split(",");
  return second ? pairId(first!, second) : pair;
}

/** One page, the newest first. It opens no batch. */
export async function auditTrail({ db, batches }: Context, filter: AuditFilter): Promise<AuditTrail> {
  const { batch, person, image, pair, before } = filter;
  const subject = pair ? idOfPair(pair) : image;
  const rows = await db.auditEntry.findMany({
    where: subject
      ? { id: { in: await entriesAbout(db.sql, subject, { ...filter, also: image }, PAGE + 1) } }
      : { batchId: batch, actorId: person, id: { lt: before } },
    include: { subjects: true },
    orderBy: { id: "desc" },
    take: PAGE + 1,
  });
  const page = rows.slice(0, PAGE);
  const ids = new Set(page.flatMap(({ batchId }) => batchId ?? []));
  const names = new Map(await pMap(ids, async (id) => [id, await batches.nameOf(id)] as const));
  const people = new Map(
    (await db.user.findMany({ select: { id: true, name: true } })).map(({ id, name }) => [id, name]),
  );
  const entries = await pMap(
    page,
    async (row) => {
      const acts = row.event ? [JSON.parse(row.event) as Act] : await releasedActs(db.sql, row);
      return viewEntry(row, acts, { batchName: names.get(row.batchId ?? "") ?? null, people });
    },
    { concurrency: 1 },
  );
  return { entries, older: rows.length > PAGE ? page.at(-1)!.id : null };
}
