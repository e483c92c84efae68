import { SearchX } from "lucide-react";
import { useDeferredValue, useMemo, type ReactNode } from "react";
import { AddressInput } from "@/components/ui/address-input";
import { EmptyState } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { count } from "@/components/ui/wording";
import type { Certainty, Ranking } from "@/lib/api/client/ranking";
import { foundRows, groupedRows } from "./groups";
import { RankingRows } from "./ranking-rows";

interface Props {
  ranking: Ranking;
  hasFigures: boolean;
  certainty: Certainty | undefined;
}

/** The ranking as rows, which can be searched. */
export function RankingList({ ranking, hasFigures, certainty }: Props): ReactNode {
  const address = useAddress();
  const search = useDeferredValue(address.text("q")).trim();
  const { ranking: all, cut } = ranking;
  const rows = useMemo(() => (search ? foundRows(all, search) : groupedRows(all, cut)), [all, cut, search]);
  return (
    <div className="min-w-0">
      <div className="mb-3 flex items-center gap-3">
        <AddressInput
          type="search"
          aria-label="Search the ranking"
          placeholder="File name, or #rank"
          className="w-56"
          value={address.text("q")}
          onChange={({ target }) => address.change({ q: target.value })}
        />
        <span role="status" className="text-sm text-muted">
          {search && `${rows.length} of ${count(all.length, "image")}`}
        </span>
      </div>
      {rows.length > 0 ? (
        <RankingRows
          rows={rows}
          of={all.length}
          cut={search ? null : cut}
          hasFigures={hasFigures}
          certainty={certainty}
          hasChances={!ranking.caveat}
        />
      ) : (
        <EmptyState icon={SearchX} as="h3" title="No image matches">
          No file name holds “{search}”.
        </EmptyState>
      )}
    </div>
  );
}
