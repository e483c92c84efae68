import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { PageHeader } from "@/components/shell/page-header";
import { Tabs } from "@/components/shell/tabs";

const TABS = [
  { label: "Defaults", path: "" },
  { label: "Sign-off", path: "/signoff" },
  { label: "Webhooks", path: "/webhooks" },
  { label: "Audit trail", path: "/audit" },
  { label: "System", path: "/system" },
];

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <AppShell>
      <PageHeader title="Settings" />
      <Tabs label="Settings" base="/settings" tabs={TABS} />
      {children}
    </AppShell>
  );
}
