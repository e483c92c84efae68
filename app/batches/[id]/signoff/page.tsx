import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SignoffScreen } from "@/components/signoff/signoff-screen";

export const metadata: Metadata = { title: "Sign-off" };

export default async function SignoffPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <SignoffScreen batchId={(await params).id} />;
}
