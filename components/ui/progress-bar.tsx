import clsx from "clsx";
import type { ReactNode } from "react";

interface Props {
  label: string;
  /** From 0 to 1. */
  share: number;
  className?: string;
}

export function ProgressBar({ label, share, className = "w-full" }: Props): ReactNode {
  const percent = Math.round(share * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={clsx("h-1.5 max-w-full rounded-full bg-ink/15", className)}
    >
      <div className="h-full rounded-full bg-ink transition-[width]" style={{ width: `${percent}%` }} />
    </div>
  );
}
