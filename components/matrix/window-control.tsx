import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Input } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import type { Matrix } from "@/lib/api/client/ranking";

interface Props {
  axis: "row" | "column";
  matrix: Matrix;
  onMove: (rank: number) => void;
}

/** Moves the window along one axis: a page at a time, or to a rank typed and entered. */
export function WindowControl({ axis, matrix: { size, total, ...corner }, onMove }: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const from = corner[axis];
  return (
    <form
      className="flex items-center gap-1 text-sm text-muted tabular-nums"
      onSubmit={(event) => {
        event.preventDefault();
        onMove(Number(typed ?? from));
        setTyped(null);
      }}
    >
      <span className="mr-1 capitalize max-sm:w-16">{axis}s</span>
      <IconButton
        icon={ChevronLeft}
        label={`Earlier ${axis}s`}
        disabled={from === 1}
        onClick={() => onMove(Math.max(1, from - size))}
      />
      <Input
        value={typed ?? from}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={() => setTyped(null)}
        type="number"
        min={1}
        max={total}
        required
        aria-label={`Rank of the first ${axis}`}
        className="w-20 text-ink"
      />
      <span className="px-1">to {from + size - 1}</span>
      <IconButton
        icon={ChevronRight}
        label={`Later ${axis}s`}
        disabled={from + size > total}
        onClick={() => onMove(from + size)}
      />
    </form>
  );
}
