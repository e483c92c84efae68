import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CyclesScreen } from "@/components/cycles/cycles-screen";

export const metadata: Metadata = { title: "Cycles" };

export default async function CyclesPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <CyclesScreen batchId={(await params).id} />;
}
