import type { ReactNode } from "react";

/** The line that the goal draws through the ranking. */
export function CutLine({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="flex items-center gap-3 py-2 text-xs font-semibold before:flex-1 before:border-t-2 before:border-dashed before:border-line-strong after:flex-1 after:border-t-2 after:border-dashed after:border-line-strong">
      {children}
    </p>
  );
}
