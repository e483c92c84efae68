import type { Metadata } from "next";
import type { ReactNode } from "react";
import { FitScreen } from "@/components/fit/fit-screen";

export const metadata: Metadata = { title: "Fit" };

export default async function FitPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <FitScreen batchId={(await params).id} />;
}
