import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";

/** Leads to the audit trail of one image, or of the pair of two. */
export function AuditLink({ batchId, images }: { batchId: string; images: string[] }): ReactNode {
  const filter = `${images.length === 1 ? "image" : "pair"}=${images.join(",")}`;
  return (
    <LinkButton href={`/settings/audit?batch=${batchId}&${filter}`} prefetch={false} size="sm">
      <ScrollText /> Who did what
    </LinkButton>
  );
}
