import Link from "next/link";
import type { ReactNode } from "react";
import { useIsLead } from "@/components/shell/me";
import { Badge } from "@/components/ui/badge";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { count } from "@/components/ui/wording";
import type { StudyEntry } from "@/lib/api/client/leaderboard";
import { withQuery } from "@/lib/api/client/transport";
import { leaderboardLink, studyName, studyRoomLink } from "./links";

/** One line for each study with a goal, in place of its batches. */
export function StudyCards({ studies }: { studies: readonly StudyEntry[] }): ReactNode {
  const isLead = useIsLead();
  if (studies.length === 0) return null;
  return (
    <Card className="mb-4">
      <ul aria-label="Studies" className="divide-y">
        {studies.map((study) => {
          const { folder, prompts, headline, stage } = study;
          const name = studyName(folder);
          return (
            <li key={folder} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
              <div className="min-w-0 flex-1 basis-64">
                <h2 className="flex flex-wrap items-center gap-x-2 font-semibold wrap-anywhere">
                  {name} <Badge tone="accent">Study of {count(prompts, "prompt")}</Badge>
                </h2>
                <p className="mt-1 text-sm">
                  {headline}{" "}
                  {isLead && (
                    <Link
                      href={withQuery("/", { show: "all", path: folder && `${folder}/`, studies: "open" })}
                      className="rounded-xs text-muted underline"
                    >
                      Show its batches
                    </Link>
                  )}
                </p>
              </div>
              <div className="flex gap-2">
                {isLead && (
                  <LinkButton href={leaderboardLink(study)} prefetch={false} aria-label={`Leaderboard: ${name}`}>
                    Leaderboard
                  </LinkButton>
                )}
                {stage === "asking" && (
                  <LinkButton
                    href={studyRoomLink(folder)}
                    prefetch={false}
                    variant="primary"
                    aria-label={`Review: ${name}`}
                  >
                    Review
                  </LinkButton>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
