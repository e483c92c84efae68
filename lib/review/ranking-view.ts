import { itemsOf } from "../contract/verdict.ts";
import { snapshotOf } from "../folder/snapshot.ts";
import { cycleQuestion } from "../ranking/open-cycles.ts";
import type { RankReport, RankRow } from "../ranking/report.ts";
import type { Context, ServedBatch } from "./context.ts";
import { openCycles } from "./questions.ts";
import { imageUrl } from "./urls.ts";

export interface RankingView extends RankReport {
  ranking: (RankRow & { image: string; id: string | null; missing: boolean })[];
  cycles: (RankReport["cycles"][number] & { asked: boolean })[];
  waiting: number;
  subject: string;
  problems: string[];
  warnings: string[];
}

/** What `rank` prints, with what a page needs besides. It reflects every acknowledged vote. */
export async function viewRanking({ batches }: Context, batch: ServedBatch): Promise<RankingView> {
  await batches.saved(batch);
  const snapshot = await snapshotOf(batch);
  const { report, ranked, locations } = snapshot;
  const letters = new Map(
    itemsOf(snapshot.verdict).map((item) => [item.sha256 ?? locations.hashes.get(item.file), item.id]),
  );
  const { asked } = openCycles(batch);
  return {
    ...report,
    ranking: report.ranking.map((row) => ({
      ...row,
      image: imageUrl(batch.id, row.sha256),
      id: letters.get(row.sha256) ?? null,
      missing: !locations.found.has(row.sha256),
    })),
    cycles: report.cycles.map((cycle, index) => ({
      ...cycle,
      asked: asked.has(cycleQuestion(ranked, ranked.standings.cycles[index]!).key),
    })),
    waiting: ranked.waiting.length,
    subject: snapshot.subject,
    problems: snapshot.problems,
    warnings: snapshot.warnings,
  };
}
