import { CalendarDays } from "lucide-react";
import { useState, type ReactNode } from "react";
import { AddressInput } from "@/components/ui/address-input";
import { Button } from "@/components/ui/button";
import { Choices } from "@/components/ui/choices";
import type { BatchList } from "@/lib/api/client/batches";
import { VIEWS, type Filter } from "./use-batch-filter";

interface Props {
  filter: Filter;
  counts: BatchList["stages"] | undefined;
  onChange: (change: Partial<Filter>) => void;
  /** Further buttons. */
  children: ReactNode;
}

const DATES = [
  ["from", "From"],
  ["to", "To"],
] as const;

export function BatchFilters({ filter, counts, onChange, children }: Props): ReactNode {
  const [showsDates, setShowsDates] = useState(Boolean(filter.from || filter.to));
  const views = Object.entries(VIEWS).map(([value, { label, stages }]) => ({
    value,
    label: (
      <>
        {label}{" "}
        <span className="ml-0.5 font-normal tabular-nums max-sm:sr-only">
          {counts && stages.reduce((sum, stage) => sum + counts[stage], 0).toLocaleString("en")}
        </span>
      </>
    ),
  }));
  function toggleDates(): void {
    if (showsDates) onChange({ from: "", to: "" });
    setShowsDates(!showsDates);
  }
  return (
    <div role="search" className="mb-4 flex flex-wrap items-center gap-2">
      <Choices
        label="State"
        choices={views}
        value={filter.show}
        onChoose={(show) => onChange({ show })}
        className="flex-wrap max-sm:w-full sm:mr-auto"
      />
      <AddressInput
        type="search"
        aria-label="Filter by path"
        placeholder="Filter by path"
        value={filter.path}
        onChange={(event) => onChange({ path: event.target.value })}
        className="w-44 max-sm:flex-1"
      />
      <Button aria-pressed={showsDates} onClick={toggleDates}>
        <CalendarDays />
        Dates
      </Button>
      {children}
      {showsDates && (
        <div className="flex w-full justify-end gap-3">
          {DATES.map(([name, label]) => (
            <label key={name} className="flex min-w-0 items-center gap-1.5 text-sm text-muted">
              {label}
              <AddressInput
                type="date"
                max="9999-12-31"
                value={filter[name]}
                onChange={(event) => onChange({ [name]: event.target.value })}
                className="text-ink"
              />
            </label>
          ))}
        </div>
      )}
    </div>
  );
}
