import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ImageScreen } from "@/components/image/image-screen";

export const metadata: Metadata = { title: "Image" };

export default async function ImagePage({
  params,
}: {
  params: Promise<{ id: string; sha256: string }>;
}): Promise<ReactNode> {
  const { id, sha256 } = await params;
  return <ImageScreen batchId={id} sha256={sha256} />;
}
