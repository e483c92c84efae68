import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountScreen } from "@/components/account/account-screen";
import { AppShell } from "@/components/shell/app-shell";

export const metadata: Metadata = { title: "Your account" };

export default function AccountPage(): ReactNode {
  return (
    <AppShell>
      <AccountScreen />
    </AppShell>
  );
}
