import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { JudgeButton } from "@/components/judging/judge-button";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { count } from "@/components/ui/wording";
import { plainFoldersQuery } from "@/lib/api/client/goal";
import { PeopleOnlyButton } from "./people-only-button";

/** The served folders that hold images but no batch. It is an offer, so with none, or on a failure, it shows nothing. */
export function PlainFolders(): ReactNode {
  const folders = useQuery(plainFoldersQuery).data?.folders ?? [];
  if (folders.length === 0) return null;
  return (
    <Section title="Folders without a judge" description="Nobody has compared these images yet." className="mt-8">
      <Card>
        <ul className="divide-y">
          {folders.map((folder) => (
            <li key={folder.id} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
              <p className="min-w-0 flex-1 basis-40 font-medium wrap-anywhere">
                {folder.name}{" "}
                <span className="ml-1 text-sm font-normal text-muted">{count(folder.images, "image")}</span>
              </p>
              <JudgeButton folder={folder} />
              <PeopleOnlyButton folder={folder} />
            </li>
          ))}
        </ul>
      </Card>
    </Section>
  );
}
