import { withoutCopiedJudgings, type BatchTallies } from "../../agreement/judge-copies.ts";
import { judgeReportOf, type JudgeReport } from "../../agreement/judge-report.ts";
import type { Tally } from "../../agreement/judge-tally.ts";
import { isUnder } from "../../contract/batch-name.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";

const FOLDERS_OFFERED = 500;

interface JudgeFilter {
  model?: string;
  rubric?: string;
  folder?: string;
}

interface PooledJudgeReport extends JudgeReport {
  batches: number;
  models: string[];
  rubrics: string[];
  folders: string[];
  unread: { name: string; error: string }[];
}

interface Stored extends Pick<PooledJudgeReport, "folders" | "unread"> {
  counted: (BatchTallies & { id: string; name: string })[];
}

/** `a` and `a/b`, for the batch `a/b/c`. */
function foldersAround(name: string): string[] {
  const segments = name.split("/");
  return segments.slice(1).map((_, depth) => segments.slice(0, depth + 1).join("/"));
}

export function viewJudge(batch: ServedBatch): JudgeReport {
  return judgeReportOf(batch.judgeTallies.of(batch).tallies);
}

/** The tallies that are stored with the listings, so no batch is opened. One that cannot be read is named. */
export async function storedTallies({ batches }: Context, folder = ""): Promise<Stored> {
  const listed = (await batches.list()).filter(({ stage }) => stage !== "archived");
  const stored = listed
    .filter(({ name }) => isUnder(folder, name))
    .map((listing) => ({ listing, tallies: batches.judgeTalliesOf(listing.id) }));
  const folders = new Set(listed.flatMap(({ name }) => foldersAround(name)));
  return {
    counted: withoutCopiedJudgings(
      stored.flatMap(({ listing: { id, name }, tallies }) => (tallies ? { ...tallies, id, name } : [])),
    ),
    unread: stored.flatMap(({ listing: { name, error }, tallies }) => (tallies ? [] : { name, error: error ?? "" })),
    folders: [...folders].sort().slice(0, FOLDERS_OFFERED),
  };
}

export async function viewPooledJudge(context: Context, filter: JudgeFilter): Promise<PooledJudgeReport> {
  const { counted, unread, folders } = await storedTallies(context, filter.folder);
  const isWanted = ({ model, rubric }: Tally): boolean =>
    (!filter.model || filter.model === model) && (!filter.rubric || filter.rubric === rubric);
  const all = counted.flatMap(({ tallies }) => tallies);
  const valuesOf = (facet: "model" | "rubric"): string[] => [...new Set(all.flatMap((tally) => tally[facet] ?? []))];
  return {
    ...judgeReportOf(all.filter(isWanted)),
    batches: counted.filter(({ tallies }) => tallies.some(isWanted)).length,
    models: valuesOf("model").sort(),
    rubrics: valuesOf("rubric").sort(),
    folders,
    unread,
  };
}
