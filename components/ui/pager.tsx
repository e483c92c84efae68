import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";

interface Props {
  label: string;
  offset: number;
  size: number;
  total: number;
  onChange: (offset: number) => void;
}

/** Nothing, while everything is on one page. */
export function Pager({ label, offset, size, total, onChange }: Props): ReactNode {
  if (offset === 0 && total <= size) return null;
  const [first, last, all] = [offset + 1, offset + size, total].map((n) => Math.min(n, total).toLocaleString("en"));
  return (
    <nav aria-label={label} className="mt-4 flex items-center justify-center gap-3 text-sm text-muted tabular-nums">
      <Button
        data-repeats
        size="icon"
        aria-label="Previous page"
        disabled={offset === 0}
        onClick={() => onChange(Math.max(0, Math.min(offset, total) - size))}
      >
        <ChevronLeft />
      </Button>
      <span aria-live="polite">
        {first}–{last} of {all}
      </span>
      <Button
        data-repeats
        size="icon"
        aria-label="Next page"
        disabled={offset + size >= total}
        onClick={() => onChange(offset + size)}
      >
        <ChevronRight />
      </Button>
    </nav>
  );
}
