import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

export function Card({ className, ...rest }: ComponentProps<"div">): ReactNode {
  return <div className={clsx("rounded-lg border bg-surface shadow-card", className)} {...rest} />;
}
