import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SystemScreen } from "@/components/system/system-screen";

export const metadata: Metadata = { title: "System" };

export default function SystemPage(): ReactNode {
  return <SystemScreen />;
}
