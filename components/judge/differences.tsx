import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { Thumbnail } from "@/components/ui/thumbnail";
import { useAddress } from "@/components/ui/use-address";
import type { Entrant } from "@/lib/agreement/judge-trials";
import { differencesQuery, type JudgeDifferences } from "@/lib/api/client/judge";
import { nameOfEntrant } from "./entrant";

const PAGE = 6;

const RESULTS = {
  same: <Badge tone="good">Agrees</Badge>,
  open: <Badge>Left it open</Badge>,
  opposite: <Badge tone="bad">Picked the other</Badge>,
};

function PairCard({ pair, judges }: { pair: JudgeDifferences["pairs"][number]; judges: Entrant[] }): ReactNode {
  const { batch, images, spotCheck, answers } = pair;
  return (
    <Card className="h-full overflow-hidden text-sm">
      <Link
        href={`/batches/${batch.id}/matrix/${images[0].sha256}/${images[1].sha256}`}
        className="block -outline-offset-2 hover:bg-canvas"
      >
        <span className="relative grid grid-cols-2 gap-0.5">
          {images.map(({ sha256, image, file, missing }) => (
            <Thumbnail key={sha256} src={missing ? null : image} alt={file} className="aspect-square" />
          ))}
          <span className="absolute top-1.5 left-1.5 rounded-sm bg-surface px-1.5 py-0.5 text-xs font-medium shadow-card">
            People’s pick
          </span>
        </span>
        <span className="block px-3 py-2 text-xs wrap-anywhere text-muted">
          {batch.name}
          {spotCheck && " · a random pair"}
        </span>
      </Link>
      <ul className="divide-y border-t px-3">
        {answers.map(({ id, result, reason }, at) => (
          <li key={id} className="py-2 wrap-anywhere">
            <p className="flex items-start justify-between gap-3 font-medium">
              {nameOfEntrant(judges[at]!, judges)} {RESULTS[result]}
            </p>
            {reason && <p className="mt-1 line-clamp-3 text-xs text-muted">{reason}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Differences({ folder, judges }: { folder: string; judges: Entrant[] }): ReactNode {
  const address = useAddress();
  const offset = (address.number("page") - 1) * PAGE;
  const query = useQuery(differencesQuery({ folder, judges: judges.map(({ id }) => id).join(), offset, limit: PAGE }));
  return (
    <Section title="Where they differ" description="Open a pair to see it large, with every look and its reason.">
      <Loaded query={query}>
        {({ total, pairs }) => (
          <>
            <ul className="grid grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-3">
              {pairs.map((pair) => (
                <li key={[pair.batch.id, ...pair.images.map(({ sha256 }) => sha256)].join()}>
                  <PairCard pair={pair} judges={judges} />
                </li>
              ))}
            </ul>
            <Pager
              label="Pairs where they differ"
              offset={offset}
              size={PAGE}
              total={total}
              onChange={(to) => address.change({ page: Math.floor(to / PAGE) + 1 })}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}
