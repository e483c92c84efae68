import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ReviewRoom } from "@/components/review/review-room";

export const metadata: Metadata = { title: "Review" };

export default function QueuePage(): ReactNode {
  return <ReviewRoom batchId={null} />;
}
