import { useWindowVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from "react";
import type { Certainty } from "@/lib/api/client/ranking";
import { cutLabel, groupLabel, type Cut } from "@/lib/standing/row-groups";
import { CutLine } from "./cut-line";
import type { ListedRow } from "./groups";
import { Row } from "./ranking-row";

const ROW_HEIGHT = 107;
/** A batch of the usual size is in the page whole, where the browser's own search finds it. */
const DRAWN_WHOLE = 24;
/** Enough rows beyond the window that Tab always finds the next. Each is drawn again at every ruling. */
const OVERSCAN = 4;

interface Props {
  rows: ListedRow[];
  /** The number of ranks, whatever the search left. */
  of: number;
  cut: Cut | null;
  hasFigures: boolean;
  certainty: Certainty | undefined;
  /** False for a folder with only a verdict, which gets no chances or intervals. */
  hasChances: boolean;
}

/** Only the rows near the window are in the page. A group is drawn as one card, row by row. */
export function RankingRows({ rows, of, cut, hasFigures, certainty, hasChances }: Props): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    // What stands above the list grows as answers come in.
    const observer = new ResizeObserver(() => setTop(list.current?.offsetTop ?? 0));
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  const virtual = useWindowVirtualizer({
    count: rows.length,
    estimateSize: () => ROW_HEIGHT,
    overscan: rows.length <= DRAWN_WHOLE ? DRAWN_WHOLE : OVERSCAN,
    scrollMargin: top,
  });
  const sure = useMemo(() => new Map(certainty?.images.map((image) => [image.sha256, image])), [certainty]);
  const line = cut && cutLabel(cut);

  return (
    <>
      <div aria-hidden hidden={!hasFigures} className="mb-1.5 flex gap-4 pr-4 text-xs text-muted max-md:hidden">
        <span className="flex-1 pl-48.5">Strength</span>
        {hasChances && <span className="w-36">Likely rank</span>}
        {hasChances && <span className="w-12 text-right">Best</span>}
      </div>
      <ol ref={list} aria-label="Ranking" className="relative" style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const { row, group } = rows[index]!;
          const [isFirst, isLast] = [row.rank === group[0], row.rank === group[1]];
          return (
            <li
              key={row.sha256}
              ref={virtual.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              className={clsx("absolute inset-x-0", isLast && !(line && row.rank === cut?.rank) && "pb-2.5")}
              style={{ top: start - top }}
            >
              <div
                className={clsx(
                  "overflow-hidden border-x border-b bg-surface",
                  isFirst && "rounded-t-lg border-t",
                  isLast && "rounded-b-lg shadow-card",
                )}
              >
                {isFirst && !isLast && (
                  <p className="border-b bg-subtle px-3 py-1.5 text-xs text-muted">{groupLabel(...group)}</p>
                )}
                <Row
                  row={row}
                  hasFigures={hasFigures}
                  of={of}
                  sure={sure.get(row.sha256)}
                  isSplit={(certainty?.groups.length ?? 1) > 1}
                />
              </div>
              {line && row.rank === cut?.rank && <CutLine>{line}</CutLine>}
            </li>
          );
        })}
      </ol>
    </>
  );
}
