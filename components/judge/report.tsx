import { Download, Scale } from "lucide-react";
import type { ReactNode } from "react";
import { DownloadButton } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { EmptyState } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import type { JudgeFigures, JudgeReport } from "@/lib/agreement/judge-report";
import { API_ROOT } from "@/lib/contract/api-root";
import { percent } from "@/lib/contract/wording/percent";
import { Breakdown } from "./breakdown";
import { evidence, Figure } from "./figure";

function headlineOf({ overall: { ordersAgree, againstMark }, mark, byModel }: JudgeReport): string {
  const standing = { above: "above", below: "below", unclear: "not clearly above or below" }[againstMark];
  const whose = byModel.length > 1 ? "Judges keep their" : "The judge keeps its";
  return `${whose} pick in ${percent(ordersAgree.share ?? 0)} of pairs when the sides are swapped. That is ${standing} the ${percent(mark)} mark of a trusted judge.`;
}

function leanOf({ firstWhenSplit: splits }: JudgeFigures): string {
  if (!splits.interval || splits.share === null) return "It never picked opposite images when the sides were swapped.";
  const [low, high] = splits.interval;
  const lean = low > 0.5 ? "It leans to the first." : high < 0.5 ? "It leans to the second." : "No lean is shown.";
  return `${lean} Where it changed its pick, it chose the first in ${percent(splits.share)} (${evidence(splits)}).`;
}

function accuracyOf({ accuracy, spotCheckTies }: JudgeFigures): string {
  const ties =
    spotCheckTies > 0
      ? ` ${count(spotCheckTies, "check")} ended in a tie, and ${spotCheckTies === 1 ? "is" : "are"} left out.`
      : "";
  return accuracy.of > 0
    ? `How often people, asked blind about a pair that the judge decided, chose its winner.${ties}`
    : `To measure this, people must check some of the judge’s decisions. Switch that on above a batch’s ranking.${ties}`;
}

interface Props {
  report: JudgeReport;
  /** The report's route, for the download. */
  path: string;
  scope: string;
  actions?: ReactNode;
  /** Further breakdowns. */
  children?: ReactNode;
}

export function Report({ report, path, scope, actions, children }: Props): ReactNode {
  const { overall, mark } = report;
  if (overall.ordersAgree.of === 0) {
    return (
      <EmptyState icon={Scale} title="Nothing to measure yet">
        No judge has seen a pair in both orders.
      </EmptyState>
    );
  }
  return (
    <div className="grid grid-cols-1 gap-8">
      <Section
        title={<span className="text-lg">{headlineOf(report)}</span>}
        description={`${scope}. Each figure has its 95% interval and its count.`}
        actions={
          <>
            {actions}
            <DownloadButton href={API_ROOT + path} download="judge-report.json">
              <Download /> JSON
            </DownloadButton>
          </>
        }
      >
        <div className="grid grid-cols-1 gap-3 md:grid-cols-3">
          <Figure
            title="Keeps its pick when the sides are swapped"
            figure={overall.ordersAgree}
            mark={[mark, `${percent(mark)} mark`]}
          >
            It left open {percent(overall.abstained.share ?? 0)} of the pairs ({evidence(overall.abstained)}).
          </Figure>
          <Figure title="Picks the image shown first" figure={overall.firstPosition} mark={[0.5, "no lean"]}>
            {leanOf(overall)}
          </Figure>
          <Figure title="People agree with its decisions" figure={overall.accuracy}>
            {accuracyOf(overall)}
          </Figure>
        </div>
      </Section>
      {children}
      <Breakdown
        facet="confidence"
        description="The judge looks at each pair twice, and the less confident look counts. Pairs that somebody chose to look at again are doubtful ones, so agreement there is lower than the judge deserves."
        rows={report.byConfidence}
        nameOf={(row) => row.confidence}
      />
    </div>
  );
}
