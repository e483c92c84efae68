import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RankingScreen } from "@/components/ranking/ranking-screen";

export const metadata: Metadata = { title: "Ranking" };

export default async function RankingPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <RankingScreen batchId={id} />;
}
