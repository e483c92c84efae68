import Link from "next/link";
import type { ReactNode } from "react";
import { BriefLine } from "@/components/brief/brief";

export function PromptLink({ id, name, brief }: { id: string; name: string; brief: string }): ReactNode {
  return (
    <Link
      href={`/batches/${id}`}
      prefetch={false}
      title={name}
      className="line-clamp-4 rounded-xs text-sm font-medium wrap-anywhere hover:underline"
    >
      {brief ? <BriefLine text={brief} /> : name}
    </Link>
  );
}
