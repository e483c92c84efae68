import type { Metadata } from "next";
import type { ReactNode } from "react";
import { JudgeScreen } from "@/components/judge/judge-screen";

export const metadata: Metadata = { title: "Judge" };

export default async function JudgePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <JudgeScreen batchId={(await params).id} />;
}
