"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useMe } from "./me";
import { isFor, type NavigationItem } from "./sections";

interface Props {
  label: string;
  /** What each tab's path is added to. */
  base: string;
  tabs: NavigationItem[];
}

export function Tabs({ label, base, tabs }: Props): ReactNode {
  const me = useMe();
  const pathname = usePathname();
  const current = tabs.findLast(({ path }) => pathname.startsWith(base + path));
  return (
    <nav
      aria-label={label}
      className="mb-6 flex gap-3.5 sm:gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]"
    >
      {tabs
        .filter((tab) => isFor(tab, me))
        .map((tab) => (
          <Link
            key={tab.path}
            href={base + tab.path}
            prefetch={false}
            aria-current={tab === current ? "page" : undefined}
            className="border-b-2 border-transparent py-2 text-sm font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
          >
            {tab.label}
          </Link>
        ))}
    </nav>
  );
}
