import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SignoffSettingsScreen } from "@/components/signoff/settings-screen";

export const metadata: Metadata = { title: "Sign-off settings" };

export default function SignoffSettingsPage(): ReactNode {
  return <SignoffSettingsScreen />;
}
