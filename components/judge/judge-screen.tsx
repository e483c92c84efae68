"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Loaded } from "@/components/ui/states";
import type { JudgeReport } from "@/lib/agreement/judge-report";
import { batchQuery } from "@/lib/api/client/batches";
import { judgePath, judgeQuery } from "@/lib/api/client/judge";
import { Breakdown } from "./breakdown";
import { Comparison } from "./comparison";
import { Report } from "./report";

function scopeOf({ byModel, byRubric }: JudgeReport): string {
  const rubric = byRubric[0]?.rubric;
  return `Judged by ${byModel.length > 1 ? `${byModel.length} judges` : (byModel[0]?.model ?? "an unnamed model")}${rubric ? `, rubric ${rubric}` : ""}`;
}

export function JudgeScreen({ batchId }: { batchId: string }): ReactNode {
  const query = useQuery(judgeQuery(batchId));
  const name = useQuery(batchQuery(batchId)).data?.name;
  return (
    <Loaded query={query}>
      {(report) => (
        <Report
          report={report}
          path={judgePath(batchId)}
          scope={scopeOf(report)}
          actions={<LinkButton href="/judge">All batches</LinkButton>}
        >
          {name !== undefined && <Comparison folder={name} />}
          {report.byModel.length > 1 && <Breakdown facet="judge" rows={report.byModel} nameOf={(row) => row.model} />}
        </Report>
      )}
    </Loaded>
  );
}
