import { SearchX } from "lucide-react";
import { useDeferredValue, useMemo, useState, type ReactNode } from "react";
import { Input } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { EmptyState } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { count } from "@/components/ui/wording";
import type { Certainty, Ranking } from "@/lib/api/client/ranking";
import { foundRows, groupedRows } from "./groups";
import { RankingRows } from "./ranking-rows";

export function RankingList({ ranking, certainty }: { ranking: Ranking; certainty: Certainty | undefined }): ReactNode {
  const address = useAddress();
  // The address follows a moment later, which would make the caret jump.
  const [typed, setTyped] = useState(address.text("q"));
  const search = useDeferredValue(typed).trim();
  const { ranking: all, cut } = ranking;
  const rows = useMemo(() => (search ? foundRows(all, search) : groupedRows(all, cut)), [all, cut, search]);
  const size = count(all.length, "image");
  return (
    <Section
      title="Ranking"
      description={
        <span role="status">
          {search ? `${rows.length} of ${size}` : `${size}, ${count(ranking.games, "comparison")}`}
        </span>
      }
      actions={
        <Input
          type="search"
          aria-label="Search the ranking"
          placeholder="File name, or #rank"
          className="w-40 sm:w-56"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            address.change({ q: target.value });
          }}
        />
      }
    >
      {rows.length > 0 ? (
        <RankingRows
          rows={rows}
          of={all.length}
          cut={search ? null : cut}
          certainty={certainty}
          hasChances={!ranking.caveat}
        />
      ) : (
        <EmptyState icon={SearchX} as="h3" title="No image matches">
          No file name holds “{search}”.
        </EmptyState>
      )}
    </Section>
  );
}
