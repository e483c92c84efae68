import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DefaultsScreen } from "@/components/settings/defaults-screen";

export const metadata: Metadata = { title: "Defaults" };

export default function DefaultsPage(): ReactNode {
  return <DefaultsScreen />;
}
