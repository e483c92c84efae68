import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ReviewersScreen } from "@/components/team/reviewers-screen";

export const metadata: Metadata = { title: "Reviewers" };

export default function ReviewersPage(): ReactNode {
  return <ReviewersScreen />;
}
