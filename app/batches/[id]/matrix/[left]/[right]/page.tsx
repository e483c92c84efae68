import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PairScreen } from "@/components/pair/pair-screen";

export const metadata: Metadata = { title: "Pair" };

interface Props {
  params: Promise<{ id: string; left: string; right: string }>;
}

export default async function PairPage({ params }: Props): Promise<ReactNode> {
  const { id, left, right } = await params;
  return <PairScreen batchId={id} left={left} right={right} />;
}
