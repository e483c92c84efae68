import Link from "next/link";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Blocker } from "@/lib/api/client/signoff";
import { asSentence } from "@/lib/contract/wording/as-sentence";

const LISTED = 12;

/** By the end of a blocker's link. */
const MENDS: [RegExp, string][] = [
  [/\/fit/, "Open its fit"],
  [/#images$/, "Retire or replace it"],
  [/#fixes$/, "Edit the fixes"],
  [/./, "See the files"],
];

export function Gate({
  blockers,
  tone,
  title,
}: {
  blockers: readonly Blocker[];
  tone: "bad" | "warn";
  title: string;
}): ReactNode {
  if (blockers.length === 0) return null;
  return (
    <Notice tone={tone} title={title}>
      <ul className="mt-1 space-y-1">
        {blockers.slice(0, LISTED).map(({ message, link }, index) => {
          // The router changes the fragment without telling the page, so those links are plain ones.
          const Anchor = link.includes("#") ? "a" : Link;
          return (
            <li key={index}>
              {asSentence(message)}{" "}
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
