import pMap from "p-map";
import { judgeReportOf, type JudgeReport } from "../../agreement/judge-report.ts";
import { tallyJudge, type Tally } from "../../agreement/judge-tally.ts";
import { errorMessage } from "../../contract/error.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Revision } from "../../folder/records/revision.ts";
import type { Context } from "../context.ts";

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

const latest = new WeakMap<Batch, { revision: Revision; verdict: unknown; tallies: Tally[] }>();

function talliesOf(batch: Batch): Tally[] {
  const { revision, verdict } = batch;
  const last = latest.get(batch);
  if (last?.revision === revision && last.verdict === verdict) return last.tallies;
  const tallies = tallyJudge(batch.ledger.pairs.values(), verdict);
  latest.set(batch, { revision, verdict, tallies });
  return tallies;
}

export function viewJudge(batch: Batch): JudgeReport {
  return judgeReportOf(talliesOf(batch));
}

/** Over every batch that the server holds. One that cannot be read is named, and left out. */
export async function viewPooledJudge({ batches }: Context, filter: JudgeFilter): Promise<PooledJudgeReport> {
  const unread: PooledJudgeReport["unread"] = [];
  const byBatch = await pMap(
    await batches.list(),
    async ({ id, name }) => {
      try {
        return talliesOf(await batches.open(id));
      } catch (error) {
        unread.push({ name, error: errorMessage(error) });
        return [];
      }
    },
    { concurrency: 4 },
  );
  const isWanted = ({ model, rubric }: Tally): boolean =>
    (!filter.model || filter.model === model) && (!filter.rubric || filter.rubric === rubric);
  const all = byBatch.flat();
  const valuesOf = (facet: keyof JudgeFilter): string[] => [...new Set(all.flatMap((tally) => tally[facet] ?? []))];
  return {
    ...judgeReportOf(all.filter(isWanted)),
    batches: byBatch.filter((tallies) => tallies.some(isWanted)).length,
    models: valuesOf("model").sort(),
    rubrics: valuesOf("rubric").sort(),
    unread,
  };
}
