import { Check, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import { FitBadge } from "@/components/fit/fit-badge";
import { Badge } from "@/components/ui/badge";
import type { ImageRecord } from "@/lib/api/client/ranking";

function CheckMark({ pass }: { pass: boolean | null }): ReactNode {
  if (pass === null) return <Minus role="img" aria-label="Not checked" className="mt-0.5 text-muted" />;
  if (pass) return <Check role="img" aria-label="Passes" className="mt-0.5 text-good" />;
  return <X role="img" aria-label="Fails" className="mt-0.5 text-bad" />;
}

export function Fit({ fit }: Pick<ImageRecord, "fit">): ReactNode {
  if (fit.length === 0) return <p className="text-muted">Not assessed</p>;
  return fit.map(({ verdict, hardFails, checks }, index) => (
    <div key={index} className="grid justify-items-start gap-2">
      <FitBadge verdict={verdict} />
      {hardFails.length > 0 && (
        <p>
          <span className="font-medium">Hard fails:</span> {hardFails.join("; ")}
        </p>
      )}
      <ul className="grid gap-1">
        {checks.map(({ check, pass, region }, index) => (
          <li key={index} className="flex gap-2">
            <CheckMark pass={pass} />
            <span>
              {check} {region && <span className="text-muted">· {region}</span>}
            </span>
          </li>
        ))}
      </ul>
    </div>
  ));
}

export function ImageFixes({ fixes }: Pick<ImageRecord, "fixes">): ReactNode {
  if (fixes.length === 0) return <p className="text-muted">None</p>;
  return fixes.map(({ channel, fix, prompt }, index) => (
    <div key={index} className="grid gap-2">
      <p>
        <Badge>{channel}</Badge> {fix}
      </p>
      {prompt && (
        <div className="grid gap-1.5 rounded-md bg-subtle p-2.5 text-xs whitespace-pre-wrap">
          {prompt.model && <p className="text-muted">Model: {prompt.model}</p>}
          <p>{prompt.text}</p>
          {prompt.diff && <p className="border-t border-line-strong pt-1.5 font-mono">{prompt.diff}</p>}
        </div>
      )}
    </div>
  ));
}
