import clsx from "clsx";
import type { ReactNode } from "react";

/** Generated files often differ only in a seed or a number at the end. */
const KEPT_AT_END = 12;

/** On one line. A long name gives way in the middle. */
export function FileName({ name, className }: { name: string; className?: string }): ReactNode {
  const letters = [...name.normalize()];
  const end = letters.length > 2 * KEPT_AT_END ? letters.splice(-KEPT_AT_END) : [];
  return (
    <span dir="auto" title={name} className={clsx("flex min-w-0 *:whitespace-pre", className)}>
      <span className="overflow-hidden text-ellipsis">{letters.join("")}</span>
      {end.length > 0 && <span>{end.join("")}</span>}
    </span>
  );
}
