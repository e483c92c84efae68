import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { Table, Td, Th } from "@/components/ui/table";
import { Thumbnail } from "@/components/ui/thumbnail";
import { useAddress } from "@/components/ui/use-address";
import { gridQuery, type StudyView } from "@/lib/api/client/leaderboard";
import { PromptLink } from "./prompt-link";
import { pointsOf, scoreLines } from "./score-wording";

const PAGE = 10;

/** A row for each prompt, and a column for each source in the leaderboard's order. */
export function PromptGrid({ view, sources }: { view: StudyView; sources: string[] }): ReactNode {
  const address = useAddress();
  const offset = PAGE * (address.number("page") - 1);
  const query = useQuery(gridQuery(view, offset, PAGE));
  return (
    <Section
      title="Prompt by prompt"
      description="Under each picture are the comparisons that it won, a tie counting half."
    >
      <Loaded query={query}>
        {({ prompts, total }) => (
          <>
            <Table label="Prompts by sources">
              <thead>
                <tr>
                  <Th>Prompt</Th>
                  {sources.map((source) => (
                    <Th key={source} title={source} className="max-w-32 truncate px-1.5!">
                      {source}
                    </Th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {prompts.map(({ cells, ...prompt }) => (
                  <tr key={prompt.id} className="align-top">
                    <th scope="row" className="w-56 min-w-32 px-3 py-2 text-left">
                      <PromptLink {...prompt} />
                    </th>
                    {sources.map((source) => {
                      const cell = cells.find((other) => other.source === source);
                      return (
                        <Td
                          key={source}
                          className="px-1.5! text-xs text-muted"
                          style={{ width: `${80 / sources.length}%` }}
                        >
                          <div
                            className={clsx(
                              "mb-1 grid max-w-64 min-w-28 gap-0.5",
                              cell && cell.count > 1 && "grid-cols-2",
                            )}
                          >
                            {cell?.images.map(({ sha256, url }) => (
                              <Link
                                key={sha256}
                                href={`/batches/${prompt.id}/images/${sha256}`}
                                prefetch={false}
                                className="rounded-md"
                              >
                                <Thumbnail
                                  src={url}
                                  alt={`${source} on ${prompt.name}`}
                                  className="aspect-square rounded-md"
                                />
                              </Link>
                            )) ?? "No image"}
                          </div>
                          {cell && cell.count > cell.images.length && <p>and {cell.count - cell.images.length} more</p>}
                          {cell && scoreLines(cell, pointsOf).map((line) => <p key={line}>{line}</p>)}
                        </Td>
                      );
                    })}
                  </tr>
                ))}
              </tbody>
            </Table>
            <Pager
              label="Pages of prompts"
              offset={offset}
              size={PAGE}
              total={total}
              onChange={(first) => address.change({ page: first > 0 ? Math.floor(first / PAGE) + 1 : "" })}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}
