"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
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
  const isOpen = ({ path, parts }: NavigationItem): boolean => parts?.some(isOpen) ?? pathname.startsWith(base + path);
  const current = tabs.findLast(isOpen);
  return (
    <>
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
              aria-current={tab !== current ? undefined : tab.parts ? "true" : "page"}
              className="border-b-2 border-transparent py-2 text-sm font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
            >
              {tab.label}
            </Link>
          ))}
      </nav>
      {current?.parts && (
        <nav aria-label={current.label} className="-mt-3 mb-4 flex gap-1">
          {current.parts.map((part) => (
            <LinkButton
              key={part.path}
              href={base + part.path}
              prefetch={false}
              variant="ghost"
              size="sm"
              aria-current={isOpen(part) ? "page" : undefined}
              className="aria-[current]:bg-pressed aria-[current]:text-ink"
            >
              {part.label}
            </LinkButton>
          ))}
        </nav>
      )}
    </>
  );
}
