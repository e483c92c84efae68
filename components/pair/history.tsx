import { Bot, Undo2, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { Picture } from "@/components/ranking/links";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Quote } from "@/components/ui/quote";
import { formatTime, namesOf } from "@/components/ui/wording";
import type { HistoryRow, PairHistory } from "@/lib/api/client/pairs";

const ICONS = { look: Bot, rule: UserRound, withdraw: Undo2 };

const SOURCES = {
  lead: "as lead",
  "spot check": "while checking the judge",
  cycle: "by ordering a cycle",
  undo: "after an undo",
};

function describeRow({ action, winner, bothBad }: HistoryRow, names: string[]): string {
  if (action === "withdraw") return "took the ruling back";
  if (winner) return `${action === "look" ? "picked" : "ruled for"} ${names[winner === "left" ? 0 : 1]}`;
  return action === "look" ? "saw a tie" : bothBad ? "ruled that both are bad" : "ruled them equal";
}

function detailsOf(row: HistoryRow): string {
  const position = row.winner && `chose the one shown ${row.winner === row.first ? "first" : "second"}`;
  return [
    row.action === "look" && `Order ${row.order}`,
    row.action === "look" && row.by,
    row.prompt && `prompt ${row.prompt}`,
    row.source && SOURCES[row.source],
    position,
    row.confidence && `${row.confidence} confidence`,
    row.criteria.join(", "),
    row.at && formatTime(row.at),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Every look and ruling, oldest first, and then the looks that the ranking does not count. */
export function History({ pair }: { pair: PairHistory }): ReactNode {
  const names = namesOf([pair.left, pair.right]);
  const rows = [...pair.history, ...pair.otherLooks];
  if (rows.length === 0) return <Card className="px-3 py-2.5 text-sm text-muted">No look or ruling is recorded.</Card>;
  return (
    <Card>
      <ol aria-label="History" className="divide-y text-sm">
        {rows.map((row, index) => {
          const Icon = ICONS[row.action];
          const who = row.action === "look" ? "The judge" : row.voters.join(" and ") || row.by || "Someone";
          return (
            <li key={index} className="flex items-center gap-3 px-3 py-2">
              <Icon className="text-muted" />
              <div className="min-w-0 flex-1 wrap-anywhere">
                <p>
                  <span className="font-medium">{who}</span> {describeRow(row, names)}{" "}
                  {row.stands && <Badge tone="accent">Stands</Badge>}
                  {index >= pair.history.length && <Badge>Kept aside</Badge>}
                </p>
                <p className="text-xs text-muted first-letter:uppercase">{detailsOf(row)}</p>
                <Quote>{row.note ?? row.reason}</Quote>
              </div>
              {row.winner && <Picture image={pair[row.winner]} cover />}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
