import clsx from "clsx";
import type { ReactNode } from "react";
import { SOURCE_TAG } from "@/lib/contract/source-tag";
import type { Tags } from "@/lib/contract/tags";

interface Props {
  tags: Tags;
  /** A prompt that only repeats it is left out. */
  brief?: string;
  className?: string;
}

/** An image's tags, its source first. */
export function TagList({ tags, brief, className }: Props): ReactNode {
  const shown = Object.entries(tags)
    .filter(([name, value]) => name !== "prompt" || value !== brief)
    .sort(([x], [y]) => Number(y === SOURCE_TAG) - Number(x === SOURCE_TAG));
  if (shown.length === 0) return null;
  return (
    <dl className={clsx("grid grid-cols-[fit-content(45%)_minmax(0,1fr)] gap-x-3 gap-y-1 wrap-anywhere", className)}>
      {shown.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="text-muted">{name}</dt>
          <dd className={clsx("whitespace-pre-line", name === SOURCE_TAG && "font-medium")}>{String(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
