import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** Scrolls sideways inside its card on a narrow screen, by keyboard too. */
export function Table({ label, className, ...rest }: { label: string } & ComponentProps<"table">): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="relative overflow-x-auto rounded-lg border bg-surface shadow-card"
    >
      <table className={clsx("w-full text-sm [&_tbody_tr]:border-t", className)} {...rest} />
    </div>
  );
}

interface Aligned {
  numeric?: boolean;
}

export function Th({ numeric, className, ...rest }: Aligned & ComponentProps<"th">): ReactNode {
  return (
    <th
      scope="col"
      className={clsx(
        "h-9 px-3 text-xs font-medium whitespace-nowrap text-muted",
        numeric ? "text-right" : "text-left",
        className,
      )}
      {...rest}
    />
  );
}

export function Td({ numeric, className, ...rest }: Aligned & ComponentProps<"td">): ReactNode {
  return <td className={clsx("px-3 py-2", numeric && "text-right tabular-nums", className)} {...rest} />;
}
