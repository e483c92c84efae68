"use client";

import { useQuery } from "@tanstack/react-query";
import { SearchX, Trophy } from "lucide-react";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/shell/page-header";
import { LinkButton } from "@/components/ui/button";
import { Choices } from "@/components/ui/choices";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { count } from "@/components/ui/wording";
import { leaderboardQuery, type LeaderboardView, type StudyView } from "@/lib/api/client/leaderboard";
import { errorCode } from "@/lib/contract/error";
import { asSentence } from "@/lib/contract/wording/as-sentence";
import { biasSentences, METHOD } from "@/lib/leaderboard/wording";
import { GoalCard } from "./goal-card";
import { HeadToHead } from "./head-to-head";
import { PromptGrid } from "./prompt-grid";
import { SourceChart } from "./source-chart";
import { StudyExport } from "./study-export";
import { StudyFilters } from "./study-filters";
import { useStudyView } from "./use-study-view";

const MEASURES = [
  { value: "share", label: "Shares" },
  { value: "rating", label: "Ratings" },
] as const;
const LEFT_OUT_LISTED = 10;
/** Refusals that another choice in the filters mends. */
const BY_CHOICE = ["too-many-sources", "too-many-groups", "unknown-tag", "unknown-folder", "invalid-filter"];

function Board({ board, view }: { board: LeaderboardView; view: StudyView }): ReactNode {
  const address = useAddress();
  const measure = address.text("measure") === "rating" ? "rating" : "share";
  const { rows, groups, leftOut } = board;
  const biases = biasSentences(rows);
  return (
    <div className="grid grid-cols-1 gap-8">
      {leftOut.length > 0 && (
        <Notice
          tone="warn"
          title={`${count(leftOut.length, "batch is", "batches are")} left out`}
          items={leftOut.slice(0, LEFT_OUT_LISTED).map(({ name, error }) => `${name}: ${error}`)}
        />
      )}
      {rows.length < 2 ? (
        <EmptyState icon={Trophy} title="There are no two sources to compare">
          {view.where.length > 0
            ? "Both images of a pair must fit the filter. Remove it, or add another value of the same tag."
            : "A study is a folder with a batch for each prompt. An image’s source is its tag “model”, or else its file’s name."}
        </EmptyState>
      ) : (
        <>
          <Section
            title={<span className="text-lg wrap-anywhere">{board.headline}</span>}
            description={`${count(rows.length, "source")} on ${count(board.prompts, "prompt")}`}
            actions={
              <Choices
                label="What the chart shows"
                choices={MEASURES}
                value={measure}
                onChoose={(value) => address.change({ measure: value })}
              />
            }
          >
            <div className="grid grid-cols-1 gap-3">
              {biases.length > 0 && <Notice tone="warn" title="The judge and people differ" items={biases} />}
              <SourceChart label="Sources" {...board} measure={measure} />
              <GoalCard board={board} />
              <p className="text-xs text-muted">{METHOD}</p>
            </div>
          </Section>
          {groups?.values.map(({ value, ...group }) => (
            <Section
              key={value}
              title={<span className="wrap-anywhere">{`${groups.tag}: ${value}`}</span>}
              description={count(group.prompts, "prompt")}
            >
              <SourceChart label={`Sources for ${value}`} {...group} measure={measure} />
            </Section>
          ))}
          {board.headToHead.length > 0 && <HeadToHead board={board} view={view} />}
          <PromptGrid view={view} sources={rows.map(({ source }) => source)} />
        </>
      )}
    </div>
  );
}

export function LeaderboardScreen(): ReactNode {
  const [view, change] = useStudyView();
  const query = useQuery(leaderboardQuery(view));
  const { data, error } = query;
  return (
    <>
      <PageHeader
        title="Leaderboard"
        actions={
          data &&
          data.prompts > 0 && (
            <>
              <LinkButton href={`/compare-models?folder=${encodeURIComponent(data.folder)}`}>Add a model</LinkButton>
              <StudyExport folder={data.folder} />
            </>
          )
        }
      />
      <StudyFilters view={view} onChange={change} />
      {error && BY_CHOICE.includes(errorCode(error) ?? "") ? (
        <EmptyState icon={SearchX} title="Choose another study or tag">
          {asSentence(error.message)}
        </EmptyState>
      ) : (
        <Loaded query={query}>{(board) => <Board board={board} view={view} />}</Loaded>
      )}
    </>
  );
}
