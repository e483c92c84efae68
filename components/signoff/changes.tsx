import type { ReactNode } from "react";
import { Thumbnail } from "@/components/ui/thumbnail";
import { baseName, count, formatTime } from "@/components/ui/wording";
import type { Change, SignoffPreview } from "@/lib/api/client/signoff";

function judgeSaid({ judge, people }: Change): string {
  if (judge === "abstained") return "The judge could not decide";
  if (judge === "waiting") return "No judge had decided it";
  return judge === people ? "Confirms the judge" : "Overrules the judge";
}

function ChangeRow({ change }: { change: Change }): ReactNode {
  const [a, b] = change.images;
  const [first, second] = change.people === "b" ? [b, a] : [a, b];
  const relation = { a: "beats", b: "beats", tie: "equals", "both bad": "is as bad as" }[change.people];
  return (
    <li className="flex items-center gap-1 py-2">
      <Thumbnail src={first.image} alt="" cover />
      <Thumbnail src={second.image} alt="" cover />
      <div className="ml-2 min-w-0 text-sm">
        <p className="font-medium wrap-anywhere">
          <span className="inline-block">{baseName(first.file)}</span>{" "}
          <span className="font-normal text-muted">{relation}</span>{" "}
          <span className="inline-block">{baseName(second.file)}</span>
        </p>
        <p className="text-xs text-muted">
          {judgeSaid(change)} · {change.by} · {formatTime(change.at)}
        </p>
      </div>
    </li>
  );
}

export function RulingList({ preview }: { preview: SignoffPreview }): ReactNode {
  const { changes, changeCount, acceptedCycles } = preview;
  return (
    <ul tabIndex={0} aria-label="Rulings" className="-m-3.5 max-h-72 divide-y overflow-y-auto px-3.5 py-1 text-sm">
      {changes.map((change) => (
        <ChangeRow key={change.pair} change={change} />
      ))}
      {changeCount > changes.length && (
        <li className="py-2.5 text-muted">and {changeCount - changes.length} earlier</li>
      )}
      {acceptedCycles > 0 && <li className="py-2.5 text-muted">{count(acceptedCycles, "cycle")} accepted as true</li>}
      {changeCount === 0 && <li className="py-2.5 text-muted">The ranking is the judge’s own.</li>}
    </ul>
  );
}
