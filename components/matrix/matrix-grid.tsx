import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { GameMark } from "@/components/pair/game-mark";
import { gameSentence } from "@/components/pair/game-wording";
import { BatchLink, imagePath, pairPath, Picture } from "@/components/ranking/links";
import { Card } from "@/components/ui/card";
import { baseName } from "@/components/ui/wording";
import type { Matrix } from "@/lib/api/client/ranking";
import { useCursor, type Place } from "./use-cursor";

function cellSize(count: number): string {
  return count <= 10 ? "size-8 sm:size-14" : count <= 16 ? "size-8 sm:size-9.5" : "size-8";
}

function Preview({ matrix, row, column }: { matrix: Matrix } & Place): ReactNode {
  const [down, across] = [row - matrix.row, column - matrix.column];
  const [first, second, game] = [matrix.rows[down], matrix.columns[across], matrix.cells[down]?.[across]];
  if (!first || !second) return null;
  return (
    <div
      aria-hidden
      className="sticky top-4 grid max-w-72 min-w-48 flex-1 content-start gap-2 self-start text-sm max-xl:hidden"
    >
      {(game ? [first, second] : [first]).map((image) => (
        <Picture key={image.sha256} image={image} className="aspect-4/3 rounded-md" />
      ))}
      <p className="wrap-anywhere text-muted">{game ? gameSentence(game, first, second) : first.file}</p>
    </div>
  );
}

/** Each row's results against each column. The diagonal leads to the image itself. */
export function MatrixGrid({ matrix, moveWindow }: { matrix: Matrix; moveWindow: (corner: Place) => void }): ReactNode {
  const { grid, onKeyDown, moveTo, ...cursor } = useCursor(matrix, moveWindow);
  const [hovered, setHovered] = useState<Place | null>(null);
  const size = cellSize(matrix.columns.length);
  const pointed = hovered ?? cursor;
  return (
    <Card className="flex justify-between gap-4 p-3">
      <div className="relative min-w-0 scroll-pl-20 overflow-x-auto">
        <table
          ref={grid}
          role="grid"
          aria-label="Win matrix"
          onKeyDown={onKeyDown}
          onMouseLeave={() => setHovered(null)}
          className="border-separate border-spacing-0 text-xs"
        >
          <thead>
            <tr>
              <td className="sticky left-0 z-1 border-b bg-surface" />
              {matrix.columns.map((image, across) => (
                <th key={across} scope="col" className="border-b p-0 pb-1.5 font-normal text-muted">
                  <span
                    className={clsx(
                      "tabular-nums",
                      matrix.total > 999 && "text-[10px]",
                      image.rank === pointed.column && "font-semibold text-ink",
                    )}
                  >
                    {image.rank}
                  </span>
                  <Picture
                    image={image}
                    alt={image.file}
                    cover
                    className={clsx(size, "mt-0.5 rounded-md border-2 border-surface")}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {matrix.rows.map((image, down) => (
              <tr key={down}>
                <th scope="row" className="sticky left-0 z-1 border-r bg-surface p-0 pr-1.5 font-normal text-muted">
                  <span
                    className={clsx("flex items-center justify-end gap-1.5", image.rank === pointed.row && "text-ink")}
                  >
                    <span
                      className={clsx(
                        "flex-1 truncate text-left",
                        matrix.rows.length <= 10 ? "max-w-40" : "max-w-32",
                        matrix.rows.length > 16 ? "sr-only" : "max-md:sr-only",
                      )}
                    >
                      {baseName(image.file)}
                    </span>
                    <span
                      className={clsx("min-w-4 text-right tabular-nums", image.rank === pointed.row && "font-semibold")}
                    >
                      {image.rank}
                    </span>
                    <Picture image={image} cover className={clsx(size, "rounded-md border-2 border-surface")} />
                  </span>
                </th>
                {matrix.columns.map((other, across) => {
                  const game = matrix.cells[down]![across];
                  const place = { row: matrix.row + down, column: matrix.column + across };
                  const link = {
                    tabIndex: place.row === cursor.row && place.column === cursor.column ? 0 : -1,
                    onFocus: () => {
                      moveTo(place);
                      setHovered(null);
                    },
                    onMouseEnter: () => setHovered(place),
                    className:
                      "block -outline-offset-2 hover:outline-2 hover:outline-line-strong focus-visible:relative focus-visible:outline-accent",
                  };
                  // One element for both kinds of cell keeps the focus where it is while the window moves.
                  return (
                    <td key={across} className="border-r border-b p-0">
                      <BatchLink
                        path={game ? pairPath(image, other) : imagePath(image)}
                        aria-label={game ? gameSentence(game, image, other) : image.file}
                        {...link}
                      >
                        {game ? (
                          <GameMark {...game} className={size} />
                        ) : (
                          <span className={clsx("block bg-pressed", size)} />
                        )}
                      </BatchLink>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Preview matrix={matrix} {...pointed} />
    </Card>
  );
}
