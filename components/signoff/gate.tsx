import Link from "next/link";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Blocker } from "@/lib/api/client/signoff";

const LISTED = 12;

/** By the end of a blocker's link. */
const MENDS: [RegExp, string][] = [
  [/\/fit/, "Open its fit"],
  [/#images$/, "Retire or replace it"],
  [/#fixes$/, "Edit the fixes"],
  [/./, "See the files"],
];

export function Gate({ blockers }: { blockers: readonly Blocker[] }): ReactNode {
  if (blockers.length === 0) return null;
  return (
    <Notice tone="bad" title="In the way of accepting">
      <ul className="mt-1 space-y-1">
        {blockers.slice(0, LISTED).map(({ message, link }, index) => {
          // The router changes the fragment without telling the page, so those links are plain ones.
          const Anchor = link.includes("#") ? "a" : Link;
          return (
            <li key={index}>
              {message.replace(/[.!?]?$/, (end) => end || ".")}{" "}
              <Anchor href={link} className="link font-medium whitespace-nowrap decoration-current">
                {MENDS.find(([end]) => end.test(link))![1]}
              </Anchor>
            </li>
          );
        })}
        {blockers.length > LISTED && <li>And {blockers.length - LISTED} more.</li>}
      </ul>
    </Notice>
  );
}
