import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/icon-button";
import type { Finding } from "@/lib/api/client/evidence";

const TONES = { blocker: "bad", major: "warn", minor: "neutral" } as const;

interface Props {
  finding: Finding;
  /** Which image it is on, and whose it is. */
  about: string;
  onEdit: false | (() => void);
}

export function FindingRow({ finding, about, onEdit }: Props): ReactNode {
  return (
    <li className="py-3 text-sm wrap-anywhere first:pt-0">
      <div className="mb-1 flex items-center gap-2">
        <Badge tone={TONES[finding.severity]} className="capitalize">
          {finding.severity}
        </Badge>
        <span className="mr-auto text-xs text-muted">
          {about} · {finding.class}
        </span>
        {onEdit && <IconButton icon={Pencil} label="Edit this finding" className="-my-1.5" onClick={onEdit} />}
      </div>
      <p className="font-medium">{finding.evidence}</p>
      <dl className="mt-0.5 grid grid-cols-[auto_minmax(0,1fr)] gap-x-3">
        <dt className="text-muted">Repair</dt>
        <dd>{finding.repair}</dd>
        <dt className="text-muted">Verify</dt>
        <dd>{finding.verify}</dd>
      </dl>
    </li>
  );
}
