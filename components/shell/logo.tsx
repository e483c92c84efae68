import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <svg viewBox="0 0 20 20" aria-hidden className="size-5 shrink-0 fill-surface">
      <rect width="20" height="20" rx="5" className="fill-ink" />
      <rect x="4.5" y="4.5" width="4.5" height="11" rx="1.2" />
      <rect x="11" y="8.5" width="4.5" height="7" rx="1.2" opacity=".55" />
    </svg>
  );
}
