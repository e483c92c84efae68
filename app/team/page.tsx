import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PeopleScreen } from "@/components/team/people-screen";

export const metadata: Metadata = { title: "People" };

export default function PeoplePage(): ReactNode {
  return <PeopleScreen />;
}
