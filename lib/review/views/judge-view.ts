import { withoutCopies } from "../../agreement/judge-copies.ts";
import { judgeReportOf, type JudgeReport } from "../../agreement/judge-report.ts";
import type { Tally } from "../../agreement/judge-tally.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";

export interface JudgeFilter {
  model?: string;
  rubric?: string;
}

export interface PooledJudgeReport extends JudgeReport {
  batches: number;
  models: string[];
  rubrics: string[];
  unread: { name: string; error: string }[];
}

export function viewJudge(batch: ServedBatch): JudgeReport {
  return judgeReportOf(batch.judgeTallies.of(batch).tallies);
}

/** From the tallies that are stored with the listings, so it opens no batch. One that cannot be read is named. */
export async function viewPooledJudge({ batches }: Context, filter: JudgeFilter): Promise<PooledJudgeReport> {
  const listed = (await batches.list())
    .filter(({ stage }) => stage !== "archived")
    .map((listing) => ({ listing, stored: batches.judgeTalliesOf(listing.id) }));
  const byBatch = withoutCopies(listed.flatMap(({ stored }) => stored ?? []));
  const isWanted = ({ model, rubric }: Tally): boolean =>
    (!filter.model || filter.model === model) && (!filter.rubric || filter.rubric === rubric);
  const all = byBatch.flat();
  const valuesOf = (facet: keyof JudgeFilter): string[] => [...new Set(all.flatMap((tally) => tally[facet] ?? []))];
  return {
    ...judgeReportOf(all.filter(isWanted)),
    batches: byBatch.filter((tallies) => tallies.some(isWanted)).length,
    models: valuesOf("model").sort(),
    rubrics: valuesOf("rubric").sort(),
    unread: listed.flatMap(({ listing: { name, error }, stored }) => (stored ? [] : { name, error: error ?? "" })),
  };
}
