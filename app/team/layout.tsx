import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { PageHeader } from "@/components/shell/page-header";
import { Tabs } from "@/components/shell/tabs";
import { NeedsTeam } from "@/components/team/needs-team";

const TABS = [
  { label: "People", path: "" },
  { label: "Reviewers", path: "/reviewers" },
];

export default function TeamLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <AppShell>
      <PageHeader title="Team" />
      <NeedsTeam>
        <Tabs label="Team" base="/team" tabs={TABS} />
        {children}
      </NeedsTeam>
    </AppShell>
  );
}
