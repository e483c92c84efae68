"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck, Columns3, FolderSearch, LayoutGrid, SearchX, SquareCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { AddBatch } from "@/components/exchange/add-batch";
import { ArenaDialog } from "@/components/exchange/import-dialog";
import { PlainFolders } from "@/components/goal/plain-folders";
import { JudgeProgress } from "@/components/judging/judge-progress";
import { StudyCards } from "@/components/leaderboard/study-cards";
import { PageHeader } from "@/components/shell/page-header";
import { Button, LinkButton } from "@/components/ui/button";
import { Pager } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { batchPageQuery, type BatchList } from "@/lib/api/client/batches";
import { studiesQuery } from "@/lib/api/client/leaderboard";
import { withQuery } from "@/lib/api/client/transport";
import { BatchCard } from "./batch-card";
import { BatchFilters } from "./batch-filters";
import { SelectionBar } from "./selection-bar";
import { useBatchFilter, VIEWS, type Filter } from "./use-batch-filter";

const PAGE = 60;

/** All but the archived. */
function countAll({ stages }: BatchList): number {
  return Object.values(stages).reduce((sum, amount) => sum + amount) - stages.archived;
}

function summaryOf(list: BatchList, studies: number): string {
  const reading = list.unread > 0 ? `; still reading ${list.unread.toLocaleString("en")} more` : "";
  if (studies > 0 && countAll(list) === 0) return `${count(studies, "study", "studies")}${reading}`;
  return `${studies > 0 ? `${count(studies, "study", "studies")}, ` : ""}${count(countAll(list), "batch", "batches")}, ${list.stages.review.toLocaleString("en")} to review${reading}`;
}

export function BatchesScreen(): ReactNode {
  const [filter, change] = useBatchFilter();
  const { show, path, from, to, offset } = filter;
  const { stages, order } = VIEWS[show]!;
  const foldsStudies = !path && filter.studies !== "open" && show !== "archived";
  const { studies = [] } = useQuery(studiesQuery).data ?? {};
  const matching = {
    stage: stages.join(),
    path,
    from,
    to,
    order,
    partial: "true",
    studies: foldsStudies ? "false" : "",
  };
  const query = useQuery(batchPageQuery({ ...matching, offset: `${offset}`, limit: `${PAGE}` }));
  // A selection belongs to the filter under which it was made, so that nothing unseen is archived.
  const [selection, setSelection] = useState<{ of: string; ids: Set<string> } | null>(null);
  const selected = selection && (selection.of === JSON.stringify(matching) ? selection.ids : new Set<string>());
  const select = (ids: Set<string> | null): void => setSelection(ids && { of: JSON.stringify(matching), ids });
  const list = query.data;
  function toggle(id: string): void {
    const ids = new Set(selected);
    if (!ids.delete(id)) ids.add(id);
    select(ids);
  }

  function turnPage(offset: number): void {
    change({ offset });
    window.scrollTo(0, 0);
  }
  return (
    <>
      <PageHeader
        title="Batches"
        description={list && summaryOf(list, foldsStudies ? studies.length : 0)}
        actions={
          <>
            <AddBatch />
            <ArenaDialog />
            <LinkButton href="/compare-models">
              <Columns3 className="max-sm:hidden" />
              Compare models
            </LinkButton>
            <LinkButton href="/contact-sheet">
              <LayoutGrid className="max-sm:hidden" />
              Contact sheet
            </LinkButton>
            {list && list.stages.review > 0 && (
              <LinkButton href={withQuery("/review", { path, from, to })} variant="primary">
                Review
              </LinkButton>
            )}
          </>
        }
      />
      <JudgeProgress />
      <BatchFilters filter={filter} counts={list?.stages} onChange={change}>
        <Button aria-pressed={selected !== null} onClick={() => select(selected ? null : new Set())}>
          <SquareCheck />
          Select
        </Button>
      </BatchFilters>
      {selected && (
        <SelectionBar
          selected={selected}
          filter={matching}
          total={list?.total ?? 0}
          isArchive={show === "archived"}
          onChange={select}
        />
      )}
      {foldsStudies && <StudyCards studies={studies} />}
      <Loaded query={query}>
        {(list) => (
          <>
            {list.total + list.unread === 0 && !(foldsStudies && studies.length > 0) && (
              <NoBatches
                filter={filter}
                others={countAll(list) + list.stages.archived}
                onShowAll={() => change({ show: countAll(list) > 0 ? "all" : "archived" })}
              />
            )}
            <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2 lg:grid-cols-3">
              {list.batches.map((batch) => (
                <li key={batch.id}>
                  <BatchCard
                    batch={batch}
                    selection={selected && { isSelected: selected.has(batch.id), toggle: () => toggle(batch.id) }}
                  />
                </li>
              ))}
            </ul>
            <Pager label="Pages of batches" offset={offset} size={PAGE} total={list.total} onChange={turnPage} />
          </>
        )}
      </Loaded>
      {list && !path && !from && !to && countAll(list) <= PAGE && <PlainFolders />}
    </>
  );
}

/** `others` counts the batches that match but for their state. */
function NoBatches({
  filter,
  others,
  onShowAll,
}: {
  filter: Filter;
  others: number;
  onShowAll: () => void;
}): ReactNode {
  if (others > 0) {
    const isDone = filter.show === "";
    return (
      <EmptyState
        icon={isDone ? CircleCheck : SearchX}
        title={isDone ? "Everything is signed off" : "No batch is in this state"}
        actions={<Button onClick={onShowAll}>Show all</Button>}
      />
    );
  }
  if (filter.path || filter.from || filter.to) return <EmptyState icon={SearchX} title="No batch matches the filter" />;
  return (
    <EmptyState icon={FolderSearch} title="No batches here">
      A batch is a folder of images to choose from. Drop a judged folder or a zip on this page, or press “Add a batch”.
      To try Tiebreak on sample images, run <code className="text-sm text-ink">tiebreak serve</code> with no folder.
    </EmptyState>
  );
}
