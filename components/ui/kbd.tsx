import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

export function Kbd({ className, ...rest }: ComponentProps<"kbd">): ReactNode {
  return (
    <kbd
      className={clsx(
        "inline-flex h-4.5 min-w-4.5 items-center justify-center rounded-sm border border-current/25 px-1",
        "font-sans text-[11px] leading-none font-medium",
        className,
      )}
      {...rest}
    />
  );
}
