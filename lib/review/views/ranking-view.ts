import { assessmentsOf } from "../../folder/projection/assessment.ts";
import { cycleQuestion } from "../../ranking/open-cycles.ts";
import type { RankReport, RankRow } from "../../ranking/report.ts";
import { countWaitingForJudge } from "../../standing/judge-at-work.ts";
import { leadersIn, uncomparedCandidates } from "../../standing/leaders.ts";
import type { Cut } from "../../standing/row-groups.ts";
import type { Context } from "../context.ts";
import { viewCandidate, type CandidateView } from "../evidence/candidates.ts";
import { currentPlan } from "../goal/goal-progress.ts";
import type { ServedBatch } from "../served-batch.ts";
import { imageUrl } from "../urls.ts";
import { viewDeadHeat, type DeadHeatView } from "./dead-heat-view.ts";
import { judgeRanks } from "./judge-ranks.ts";

interface RankingView extends RankReport {
  ranking: (RankRow & { image: string; id: string | null; missing: boolean; judge_rank: number; fit: string | null })[];
  cycles: (RankReport["cycles"][number] & { asked: boolean })[];
  dead_heat: DeadHeatView | null;
  waiting: number;
  leaders: string;
  cut: Cut | null;
  uncompared: CandidateView[];
  subject: string;
  problems: string[];
  warnings: string[];
}

/** What `rank` prints, with what a page needs besides. It reflects every acknowledged vote. */
export async function viewRanking(context: Context, batch: ServedBatch): Promise<RankingView> {
  batch.isRankingViewed = true;
  await context.batches.saved(batch);
  const [snapshot, judged, plan] = await Promise.all([
    batch.snapshot(),
    judgeRanks(context, batch),
    currentPlan(context, batch),
  ]);
  await snapshot.computeAhead("report", "verdict", "subject");
  const { report, ranked, locations } = snapshot;
  const { letters } = snapshot.projection;
  const assessments = assessmentsOf({ verdict: snapshot.verdict, letters });
  const asked = batch.revision.askedCycles;
  const { sentence, cut } = leadersIn(snapshot, plan);
  return {
    ...report,
    // Spreading each row, and then adding to it, is several times slower.
    ranking: report.ranking.map((row) =>
      Object.assign({}, row, {
        image: imageUrl(batch.id, row.sha256),
        id: letters.of(row.sha256) ?? null,
        missing: !locations.found.has(row.sha256),
        judge_rank: judged?.get(row.sha256) ?? row.rank,
        fit: assessments.get(row.sha256)?.verdict ?? null,
      }),
    ),
    cycles: report.cycles.map((cycle, index) => ({
      ...cycle,
      asked: asked.has(cycleQuestion(ranked, ranked.standings.cycles[index]!).key),
    })),
    dead_heat: viewDeadHeat(batch, snapshot),
    waiting: countWaitingForJudge(snapshot),
    leaders: sentence,
    cut,
    uncompared: uncomparedCandidates(snapshot, plan).map((candidate) => viewCandidate(batch.id, candidate)),
    subject: snapshot.subject,
    problems: snapshot.problems,
    warnings: snapshot.warnings,
  };
}
