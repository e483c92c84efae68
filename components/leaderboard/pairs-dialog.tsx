import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useRef, useState, type ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Pager } from "@/components/ui/pager";
import { Loaded } from "@/components/ui/states";
import { Thumbnail } from "@/components/ui/thumbnail";
import { count } from "@/components/ui/wording";
import { pairsBetweenQuery, type StudyView } from "@/lib/api/client/leaderboard";
import { PromptLink } from "./prompt-link";
import { picksOf, scoreLines } from "./score-wording";

const PAGE = 8;

interface Props {
  view: StudyView;
  source: string;
  rival: string;
  onClose: () => void;
}

/** The pairs behind one cell of the head-to-head table. */
export function PairsDialog({ view, source, rival, onClose }: Props): ReactNode {
  const [offset, setOffset] = useState(0);
  const list = useRef<HTMLUListElement>(null);
  const query = useQuery(pairsBetweenQuery(view, { source, rival, offset, limit: PAGE }));
  function turnPage(offset: number): void {
    setOffset(offset);
    list.current?.closest("[role=dialog]")?.scrollTo(0, 0);
  }
  return (
    <Dialog
      wide
      open
      onOpenChange={onClose}
      title={<span className="wrap-anywhere">{`${source} against ${rival}`}</span>}
      description={query.data && count(query.data.total, "pair")}
    >
      <Loaded query={query}>
        {({ pairs, total }) => (
          <>
            <ul ref={list} className="divide-y">
              {pairs.map(({ prompt, source: own, rival: other, ...scores }) => (
                <li key={prompt.id + own.sha256 + other.sha256} className="grid grid-cols-2 gap-3 py-3 sm:grid-cols-3">
                  <div className="max-sm:col-span-full">
                    <PromptLink {...prompt} />
                    {scoreLines(scores, (score) => picksOf(score, source, rival)).map((line) => (
                      <p key={line} className="text-sm wrap-anywhere text-muted">
                        {line}
                      </p>
                    ))}
                  </div>
                  {[own, other].map(({ sha256, url }, side) => (
                    <Link
                      key={sha256}
                      href={`/batches/${prompt.id}/images/${sha256}`}
                      prefetch={false}
                      className="min-w-0 rounded-md"
                    >
                      <Thumbnail src={url} size="preview" alt="" className="aspect-square rounded-md" />
                      <span className="mt-1 block truncate text-xs text-muted">{side === 0 ? source : rival}</span>
                    </Link>
                  ))}
                </li>
              ))}
            </ul>
            <Pager label="Pages of pairs" offset={offset} size={PAGE} total={total} onChange={turnPage} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
