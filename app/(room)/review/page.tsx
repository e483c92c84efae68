import type { Metadata } from "next";
import type { ReactNode } from "react";
import { HeadStart } from "@/components/review/head-start";
import { ReviewRoom } from "@/components/review/review-room";
import type { QueueFilter } from "@/lib/api/client/tasks";

export const metadata: Metadata = { title: "Review" };

export default async function QueuePage({ searchParams }: { searchParams: Promise<QueueFilter> }): Promise<ReactNode> {
  const { path, from, to, study } = await searchParams;
  return (
    <>
      <HeadStart path="/tasks" body={{ path, from, to, study }} />
      <ReviewRoom batchId={null} path={path} from={from} to={to} study={study} />
    </>
  );
}
