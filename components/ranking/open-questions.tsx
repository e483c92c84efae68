import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { Thumbnail } from "@/components/ui/thumbnail";
import { count } from "@/components/ui/wording";
import type { Ranking } from "@/lib/api/client/ranking";

const LISTED = 8;

interface Entry {
  files: string[];
  remark: string;
}

/** The abstained pairs and the cycles, beside the ranking. */
export function OpenQuestions({ ranking }: { ranking: Ranking }): ReactNode {
  const rows = new Map(ranking.ranking.map((row) => [row.file, row]));

  function list(entries: Entry[], total: number): ReactNode {
    return (
      <Card className="divide-y text-sm">
        {entries.slice(0, LISTED).map(({ files, remark }) => (
          <div key={files.join("\n")} className="flex items-center gap-1 p-2">
            {files.map((file) => (
              <Thumbnail key={file} src={rows.get(file)?.image ?? null} alt={file} cover />
            ))}
            <div className="ml-2 min-w-0">
              <p>Ranks {files.map((file) => rows.get(file)?.rank).join(", ")}</p>
              <p className="text-xs text-muted">{remark}</p>
            </div>
          </div>
        ))}
        {total > LISTED && <p className="px-3 py-2 text-muted">and {total - LISTED} more</p>}
        {total === 0 && <p className="px-3 py-2.5 text-muted">None</p>}
      </Card>
    );
  }

  const pairs = ranking.abstained.map(({ files, reason }) => ({
    files,
    remark: reason === "tie" ? "The judge saw a tie" : "The judge’s orders disagree",
  }));
  const cycles = ranking.cycles.map(({ files, asked }) => ({
    files,
    remark: asked ? "Reviewed" : "Each beat the next",
  }));
  return (
    <div className="grid grid-cols-1 content-start gap-6">
      <Section
        title="Open pairs"
        description={`${count(pairs.length, "pair")} abstained, ${ranking.waiting} waiting for the judge`}
      >
        {list(pairs, pairs.length)}
      </Section>
      <Section title="Cycles">{list(cycles, ranking.cycle_count)}</Section>
    </div>
  );
}
