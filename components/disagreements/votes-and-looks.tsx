import type { ReactNode } from "react";
import { describeVote } from "@/components/review/answers";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Quote } from "@/components/ui/quote";
import type { Disagreement } from "@/lib/api/client/team";
import type { Remarks } from "@/lib/contract/vote";

interface LineProps extends Remarks {
  who: ReactNode;
  said: string;
}

function Line({ who, said, confidence, criteria, note }: LineProps): ReactNode {
  const remarks = [confidence && `${confidence} confidence`, ...(criteria ?? [])].filter(Boolean).join(" · ");
  return (
    <li className="py-2 wrap-anywhere">
      <p className="flex flex-wrap items-center justify-between gap-x-3">
        <span className="flex items-center gap-2">{who}</span>
        <span className="font-medium">{said}</span>
      </p>
      {remarks && <p className="text-xs text-muted">{remarks}</p>}
      <Quote>{note}</Quote>
    </li>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Card className="px-3.5 pt-3 pb-1 text-sm">
      <h3 className="text-xs font-medium text-muted">{title}</h3>
      <ul className="divide-y">{children}</ul>
    </Card>
  );
}

interface Props {
  disagreement: Disagreement;
  /** What each image is called on the page. */
  names: string[];
}

/** All that was said of a question, in terms of the places that its images have here. */
export function VotesAndLooks({ disagreement: { kind, votes, looks, rulings, acceptedBy }, names }: Props): ReactNode {
  function outcome({ shown, winner }: Disagreement["looks"][number]): string {
    const [first, second] = (shown[1] === winner ? shown.toReversed() : shown).map((position) => names[position]!);
    if (kind === "pair") return winner === null ? "Equal" : first!;
    return `${first} ${winner === null ? "=" : "›"} ${second}`;
  }
  return (
    <div className="grid grid-cols-1 content-start gap-3">
      {(rulings.length > 0 || acceptedBy) && (
        <Part title="Ruling">
          {acceptedBy && <Line who={acceptedBy} said="A true cycle" />}
          {rulings.map((ruling, index) => (
            <Line key={index} {...ruling} who={ruling.by} said={outcome(ruling)} />
          ))}
        </Part>
      )}
      <Part title="Votes">
        {votes.map(({ by, excluded, vote }, index) => (
          <Line
            key={index}
            {...vote}
            said={describeVote(vote, names)}
            who={
              <>
                {by}
                {excluded && <Badge>Excluded</Badge>}
              </>
            }
          />
        ))}
      </Part>
      <Part title="The judge’s looks">
        {looks.map((look, index) => (
          <Line key={index} {...look} who={`Saw ${names[look.shown[0]!]!.toLowerCase()} first`} said={outcome(look)} />
        ))}
        {looks.length === 0 && <li className="py-2 text-muted">None</li>}
      </Part>
    </div>
  );
}
