"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/shell/page-header";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { count } from "@/components/ui/wording";
import { pooledJudgePath, pooledJudgeQuery } from "@/lib/api/client/judge";
import { Breakdown } from "./breakdown";
import { Comparison } from "./comparison";
import { Report } from "./report";

export function PooledJudgeScreen(): ReactNode {
  const address = useAddress();
  const filter = { model: address.text("model"), rubric: address.text("rubric"), folder: address.text("folder") };
  const query = useQuery(pooledJudgeQuery(filter));
  const choice = (name: keyof typeof filter, label: string, values: string[] = []): ReactNode => (
    <Select
      aria-label={`Filter by ${label}`}
      className="max-w-48"
      value={filter[name]}
      onChange={({ target }) => address.change({ [name]: target.value, page: "" })}
    >
      <option value="">Every {label}</option>
      {[...new Set([...values, filter[name]])].filter(Boolean).map((value) => (
        <option key={value}>{value}</option>
      ))}
    </Select>
  );
  return (
    <>
      <PageHeader
        title="How good is the judge?"
        actions={
          <>
            {choice("folder", "folder", query.data?.folders)}
            {choice("model", "judge", query.data?.models)}
            {choice("rubric", "rubric", query.data?.rubrics)}
          </>
        }
      />
      <Loaded query={query}>
        {(report) => (
          <>
            {report.unread.length > 0 && (
              <Notice
                tone="warn"
                className="mb-6"
                title={`${count(report.unread.length, "batch", "batches")} could not be read`}
                items={report.unread.map(({ name, error }) => `${name}: ${error}`)}
              />
            )}
            <Report
              report={report}
              path={pooledJudgePath(filter)}
              scope={`Pooled over ${count(report.batches, "batch", "batches")}, with copies counted once`}
            >
              <Comparison folder={filter.folder} />
              <Breakdown facet="judge" rows={report.byModel} nameOf={(row) => row.model} />
              <Breakdown facet="rubric version" rows={report.byRubric} nameOf={(row) => row.rubric} />
              <Breakdown facet="week" rows={report.byWeek.toReversed()} nameOf={(row) => row.week} />
            </Report>
          </>
        )}
      </Loaded>
    </>
  );
}
