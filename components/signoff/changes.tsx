import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { Thumbnail } from "@/components/ui/thumbnail";
import { baseName, count, formatTime } from "@/components/ui/wording";
import type { Change, SignoffPreview } from "@/lib/api/client/signoff";

function judgeSaid({ judge, people }: Change): string {
  if (judge === "abstained") return "The judge abstained";
  if (judge === "waiting") return "The judge had not finished";
  return judge === people ? "Confirms the judge" : "Overrules the judge";
}

function ChangeRow({ change }: { change: Change }): ReactNode {
  const [a, b] = change.images;
  const [first, second] = change.people === "b" ? [b, a] : [a, b];
  const relation = { a: "beats", b: "beats", tie: "equals", "both bad": "is as bad as" }[change.people];
  return (
    <li className="flex items-center gap-1 p-2">
      <Thumbnail src={first.image} alt="" cover />
      <Thumbnail src={second.image} alt="" cover />
      <div className="ml-2 min-w-0 text-sm">
        <p className="font-medium wrap-anywhere">
          {baseName(first.file)} <span className="font-normal text-muted">{relation}</span> {baseName(second.file)}
        </p>
        <p className="text-xs text-muted">
          {judgeSaid(change)} · {change.by} · {formatTime(change.at)}
        </p>
      </div>
    </li>
  );
}

export function Changes({ preview }: { preview: SignoffPreview }): ReactNode {
  const { changes, changeCount, acceptedCycles } = preview;
  return (
    <Section
      title="What people changed"
      description={`${count(changeCount, "ruling")}, ${count(acceptedCycles, "accepted cycle")}`}
    >
      <Card>
        <ul className="divide-y text-sm">
          {changes.map((change) => (
            <ChangeRow key={change.pair} change={change} />
          ))}
          {changeCount > changes.length && (
            <li className="p-3 text-muted">and {changeCount - changes.length} earlier</li>
          )}
          {changeCount === 0 && <li className="p-3 text-muted">Nothing: the ranking is the judge’s own.</li>}
        </ul>
      </Card>
    </Section>
  );
}
