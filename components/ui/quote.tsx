import type { ReactNode } from "react";

/** A reviewer's or a judge's own words, if there are any. */
export function Quote({ children }: { children: string | null | undefined }): ReactNode {
  return children && <p className="mt-1 border-l-2 border-line-strong pl-2 whitespace-pre-wrap">{children}</p>;
}
