import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuditScreen } from "@/components/settings/audit-screen";

export const metadata: Metadata = { title: "Audit trail" };

export default async function AuditPage({
  searchParams,
}: {
  searchParams: Promise<{ batch?: string }>;
}): Promise<ReactNode> {
  const { batch } = await searchParams;
  return <AuditScreen key={batch} batchId={batch} />;
}
