import { ListOrdered } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/states";

export function NothingRanked(): ReactNode {
  return (
    <EmptyState icon={ListOrdered} title="Nothing to rank yet">
      No pair of this batch has been compared.
    </EmptyState>
  );
}
