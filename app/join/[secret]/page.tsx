import type { Metadata } from "next";
import type { ReactNode } from "react";
import { JoinScreen } from "@/components/account/join-screen";

export const metadata: Metadata = { title: "Join" };

export default async function JoinPage({ params }: { params: Promise<{ secret: string }> }): Promise<ReactNode> {
  return <JoinScreen secret={(await params).secret} />;
}
