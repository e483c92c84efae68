import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

interface Props extends Omit<ComponentProps<"details">, "title"> {
  title: ReactNode;
  /** A count or a badge, seen while it is folded. */
  aside?: ReactNode;
}

export function Disclosure({ title, aside, className, children, ...rest }: Props): ReactNode {
  return (
    <details className={clsx("min-w-0 rounded-lg border bg-surface shadow-card", className)} {...rest}>
      <summary className="flex min-h-11 list-none items-center gap-2 rounded-lg px-3 font-medium select-none">
        <ChevronRight className="text-muted transition-transform [[open]>summary>&]:rotate-90" />
        {title}
        {aside !== undefined && <span className="ml-auto text-sm font-normal text-muted tabular-nums">{aside}</span>}
      </summary>
      <div className="border-t p-3.5">{children}</div>
    </details>
  );
}
