import type { Metadata } from "next";
import type { ReactNode } from "react";
import { HeadStart } from "@/components/review/head-start";
import { ReviewRoom } from "@/components/review/review-room";

export const metadata: Metadata = { title: "Review" };

// The route group keeps the room out of the batch's layout: it fills the window, and shows no ranking.
export default async function ReviewPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return (
    <>
      <HeadStart path={`/batches/${encodeURIComponent(id)}/tasks`} />
      <ReviewRoom batchId={id} />
    </>
  );
}
