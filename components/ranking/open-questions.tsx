import { useMemo, type ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { FileName } from "@/components/ui/file-name";
import { Section } from "@/components/ui/section";
import { count, namesOf } from "@/components/ui/wording";
import type { Ranking, RankingRow } from "@/lib/api/client/ranking";
import { Lowest } from "@/lib/ranking/cycles";
import { BatchLink, pairPath, Picture } from "./links";

const LISTED = 6;

interface Entry {
  rows: RankingRow[];
  remark: string;
  path: string;
}

function entriesOf(ranking: Ranking): Record<"pairs" | "cycles", Entry[]> {
  const byFile = new Map(ranking.ranking.map((row) => [row.file, row]));
  const rowsOf = (files: string[]): RankingRow[] => files.flatMap((file) => byFile.get(file) ?? []);
  const heightOf = (files: string[]): number => {
    const [first = 0, second = 0] = files.map((file) => byFile.get(file)?.rank);
    return Math.min(first, second) * byFile.size + Math.max(first, second);
  };
  const best = new Lowest<Ranking["abstained"][number]>(LISTED);
  for (const pair of ranking.abstained) {
    const height = heightOf(pair.files);
    if (best.admits(height)) best.add(height, pair);
  }
  const pairs = best
    .sorted()
    .map(({ files, reason }) => ({ reason, rows: rowsOf(files).sort((x, y) => x.rank - y.rank) }));
  return {
    pairs: pairs.map(({ rows, reason }) => ({
      rows,
      remark: reason === "tie" ? "The judge saw a tie" : "The judge changed its pick when the sides were swapped",
      path: pairPath(rows[0]!, rows[1]!),
    })),
    cycles: ranking.cycles.slice(0, LISTED).map(({ files, asked }) => ({
      rows: rowsOf(files),
      remark: asked ? "Reviewed" : "Each beat the next, in a circle",
      path: "/cycles",
    })),
  };
}

function Entries({ entries, total, morePath }: { entries: Entry[]; total: number; morePath: string }): ReactNode {
  const line = "flex items-center gap-1 -outline-offset-2 hover:bg-canvas";
  return (
    <Card className="divide-y overflow-hidden text-sm">
      {entries.map(({ rows, remark, path }, index) => (
        <BatchLink key={index} path={path} className={`${line} p-2`}>
          {rows.map((row) => (
            <Picture key={row.sha256} image={row} cover />
          ))}
          <div className="ml-2 min-w-0">
            {namesOf(rows).map((name) => (
              <FileName key={name} name={name} />
            ))}
            <p className="text-xs text-muted">{remark}</p>
          </div>
        </BatchLink>
      ))}
      {total > entries.length && (
        <BatchLink path={morePath} className={`${line} px-3 py-2 text-muted`}>
          and {total - entries.length} more
        </BatchLink>
      )}
      {total === 0 && <p className="px-3 py-2.5 text-muted">None</p>}
    </Card>
  );
}

/** The best-ranked of the abstained pairs and the cycles, beside the ranking. */
export function OpenQuestions({ ranking }: { ranking: Ranking }): ReactNode {
  const { pairs, cycles } = useMemo(() => entriesOf(ranking), [ranking]);
  const waiting = ranking.waiting > 0 ? `, and ${ranking.waiting} waiting` : "";
  return (
    <div className="grid grid-cols-1 content-start gap-6">
      <Section title="Left open by the judge" description={count(ranking.abstained.length, "pair") + waiting}>
        <Entries entries={pairs} total={ranking.abstained.length} morePath="/matrix" />
      </Section>
      {!ranking.caveat && (
        <Section title="Cycles of three">
          <Entries entries={cycles} total={ranking.cycle_count} morePath="/cycles" />
        </Section>
      )}
    </div>
  );
}
