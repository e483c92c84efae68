import clsx from "clsx";
import { ArrowLeft } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Brief, BriefLine } from "@/components/brief/brief";
import { LinkButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { Deal, Task } from "@/lib/api/client/tasks";
import { ProgressLine, StudyLine } from "./progress-line";

interface Props {
  task: Task | undefined;
  deal: Deal | null;
}

/** The brief. Its height is fixed, so that the images never jump, and it stands out for the first task of a new one. */
export function RoomHeader({ task, deal }: Props): ReactNode {
  const [reading, setReading] = useState(false);
  const [current, setCurrent] = useState<{ opener: Task; announced: boolean }>();
  if (task && task.batch.id !== current?.opener.batch.id)
    setCurrent({ opener: task, announced: current !== undefined });
  const batch = (task ?? current?.opener)?.batch;
  const isNew = current?.announced && current.opener.id === task?.id;

  return (
    <header className="grid grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-2 border-b bg-surface px-1.5 py-1 sm:grid-cols-[minmax(0,1fr)_minmax(0,2.4fr)_minmax(0,1fr)] sm:gap-x-4 sm:px-3 sm:py-1.5 short:py-0!">
      <div className="flex min-w-0 items-center gap-1 max-sm:col-span-2">
        {/* Fetching the list's page ahead would compete with the first pair. */}
        <LinkButton href="/" prefetch={false} variant="ghost" size="icon" aria-label="All batches">
          <ArrowLeft />
        </LinkButton>
        <h1 className="truncate text-sm font-medium text-muted">{batch?.name ?? "Review"}</h1>
      </div>
      <div aria-live="polite" className="grid h-11 short:h-10 max-sm:order-last max-sm:col-span-full">
        {batch && (
          <button
            type="button"
            aria-haspopup="dialog"
            onClick={() => setReading(true)}
            className={clsx(
              "min-w-0 rounded-md px-2 text-center leading-5 font-medium max-lg:text-sm",
              isNew ? "bg-ink text-surface" : "hover:bg-subtle",
            )}
          >
            <span className="line-clamp-2 text-balance wrap-anywhere">
              {isNew && <span className="font-normal">New brief: </span>}
              {batch.brief ? <BriefLine text={batch.brief} /> : "This batch has no brief"}
            </span>
          </button>
        )}
      </div>
      <div className="flex justify-end text-right max-sm:max-w-56 max-sm:pr-1.5 max-xl:**:[[role=progressbar]]:hidden">
        {deal?.study && task && <StudyLine study={deal.study} />}
        {deal && !deal.study && (!task || deal.task?.batch.id === task.batch.id) && <ProgressLine deal={deal} />}
      </div>
      {batch?.request && (
        <button
          type="button"
          aria-haspopup="dialog"
          onClick={() => setReading(true)}
          className="order-last col-span-full mt-1 rounded-md bg-accent-soft px-3 py-1 text-center text-sm"
        >
          <span className="line-clamp-2 wrap-anywhere">
            <span className="font-medium text-accent">What should change: </span>
            <bdi>{batch.request.text}</bdi>
          </span>
        </button>
      )}
      {reading && batch && (
        <Dialog open onOpenChange={setReading} title="The brief" description={batch.name}>
          <Brief text={batch.brief} references={batch.references} />
          {batch.request && (
            <Notice tone="accent" title={`What should change after round ${batch.request.round}`} className="mt-4">
              <p dir="auto" className="whitespace-pre-line">
                {batch.request.text}
              </p>
            </Notice>
          )}
        </Dialog>
      )}
    </header>
  );
}
