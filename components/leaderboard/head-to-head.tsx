import { useState, type ReactNode } from "react";
import { Section } from "@/components/ui/section";
import { Table, Td, Th } from "@/components/ui/table";
import type { LeaderboardView, StudyView } from "@/lib/api/client/leaderboard";
import { percent } from "@/lib/contract/wording/percent";
import { meetingsIn, type Met } from "@/lib/leaderboard/head-to-head";
import { PairsDialog } from "./pairs-dialog";

/** The tint of a clean sweep, in percent. The text stays readable on it. */
const STRONGEST_TINT = 24;

function Cell({ name, met, onOpen }: { name: string; met: Met; onOpen: () => void }): ReactNode {
  const { share, comparisons } = (met.people ?? met.judge)!;
  const colour = `var(--color-${share > 0.5 ? "accent" : "warn"}) ${STRONGEST_TINT * Math.abs(2 * share - 1)}%`;
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      onClick={onOpen}
      style={{ background: `color-mix(in srgb, ${colour}, transparent)` }}
      className="min-h-12 w-full min-w-24 rounded-md px-2 py-1 whitespace-nowrap tabular-nums ring-ink ring-inset hover:ring-1"
    >
      <span className="sr-only">{name}: </span>
      <span className="font-semibold">{percent(share)}</span>{" "}
      <span className="text-xs">of {comparisons.toLocaleString("en")}</span>{" "}
      {met.judge && (
        <span className="block text-xs">{met.people ? `judge ${percent(met.judge.share)}` : "by the judge"}</span>
      )}
    </button>
  );
}

export function HeadToHead({ board, view }: { board: LeaderboardView; view: StudyView }): ReactNode {
  const [opened, setOpened] = useState<{ source: string; rival: string } | null>(null);
  const [sources, meetingOf] = [board.rows.map(({ source }) => source), meetingsIn(board.headToHead)];
  return (
    <Section title="Head to head" description="The row’s share against the column. Press a cell to see its pairs.">
      <Table label="Head to head">
        <thead>
          <tr>
            <Th>{board.by}</Th>
            {sources.map((rival) => (
              <Th key={rival} title={rival} className="max-w-40 truncate text-center!">
                {rival}
              </Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sources.map((source) => (
            <tr key={source}>
              <th
                scope="row"
                title={source}
                className="sticky left-0 z-1 max-w-32 truncate bg-surface px-3 text-left font-medium sm:max-w-56"
              >
                {source}
              </th>
              {sources.map((rival) => {
                const met = meetingOf(source, rival);
                return (
                  <Td key={rival} className="relative p-0.5! text-center">
                    {met ? (
                      <Cell name={`${source} against ${rival}`} met={met} onOpen={() => setOpened({ source, rival })} />
                    ) : (
                      rival !== source && <span className="text-xs text-muted">not met</span>
                    )}
                  </Td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </Table>
      {opened && <PairsDialog view={view} {...opened} onClose={() => setOpened(null)} />}
    </Section>
  );
}
