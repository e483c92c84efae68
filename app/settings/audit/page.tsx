import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuditScreen } from "@/components/settings/audit-screen";

export const metadata: Metadata = { title: "Audit trail" };

export default async function AuditPage({
  searchParams,
}: {
  searchParams: Promise<Partial<Record<"batch" | "person" | "image" | "pair" | "before", string>>>;
}): Promise<ReactNode> {
  const { batch, person, image, pair, before } = await searchParams;
  return <AuditScreen filter={{ batch, person, image, pair, before: Number(before) || undefined }} />;
}
