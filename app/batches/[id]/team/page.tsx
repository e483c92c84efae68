import type { Metadata } from "next";
import type { ReactNode } from "react";
import { BatchTeamScreen } from "@/components/team/batch-team-screen";

export const metadata: Metadata = { title: "Team" };

export default async function BatchTeamPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <BatchTeamScreen batchId={(await params).id} />;
}
