import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { DownloadButton } from "@/components/ui/button";
import { Checkbox, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { count } from "@/components/ui/wording";
import { MOST_COMPARED, type JudgeComparison } from "@/lib/agreement/judge-comparison";
import { comparisonPath, comparisonQuery } from "@/lib/api/client/judge";
import { API_ROOT } from "@/lib/contract/api-root";
import { ComparisonTable } from "./comparison-table";
import { Differences } from "./differences";
import { nameOfEntrant } from "./entrant";

const TITLE = "Which judge to trust";

type ChoiceProps = JudgeComparison & { onChange: (ids: string[]) => void; children: ReactNode };

function Choice({ entrants, judges, onChange, children }: ChoiceProps): ReactNode {
  const ids = judges.map(({ id }) => id);
  const without = (id: string): string[] => ids.filter((other) => other !== id);
  return (
    <div className="mb-3 flex flex-wrap items-center gap-x-5 gap-y-2">
      <Select
        aria-label="Hold the others against"
        className="max-w-72"
        value={ids[0]}
        onChange={({ target }) => onChange([target.value, ...without(target.value)])}
      >
        {judges.map((judge) => (
          <option key={judge.id} value={judge.id}>
            Against {nameOfEntrant(judge, entrants)}
          </option>
        ))}
      </Select>
      {entrants.map((entrant) => {
        const isChosen = ids.includes(entrant.id);
        return (
          <Checkbox
            key={entrant.id}
            label={nameOfEntrant(entrant, entrants)}
            checked={isChosen}
            disabled={ids.length === (isChosen ? 1 : MOST_COMPARED)}
            onChange={() => onChange(isChosen ? without(entrant.id) : [...ids, entrant.id])}
          />
        );
      })}
      {children}
    </div>
  );
}

/** Judges and prompts side by side, on the pairs that people ruled. */
export function Comparison({ folder }: { folder: string }): ReactNode {
  const address = useAddress();
  const filter = { folder, judges: address.text("judges") };
  const query = useQuery(comparisonQuery(filter));
  return (
    <Loaded query={query}>
      {(comparison) => {
        const { judges, pairs, differing } = comparison;
        if (judges.length === 0) {
          return (
            <Section title={TITLE}>
              <Notice>
                People’s rulings can test another model or prompt. Run{" "}
                <code>tiebreak judge DIR --replay --name NAME --model PROVIDER/MODEL</code>, and both judges will stand
                side by side here. No ranking changes.
              </Notice>
            </Section>
          );
        }
        return (
          <>
            <Section
              title={TITLE}
              description={`On the same ${count(pairs, "pair")}, where people named a winner. A pair that a judge left open counts half. People mostly rule where the first judge was unsure, so only the random pairs say how accurate a judge is.`}
            >
              <Choice {...comparison} onChange={(ids) => address.change({ judges: ids.join(), page: "" })}>
                <DownloadButton
                  className="ml-auto"
                  href={API_ROOT + comparisonPath(filter)}
                  download="judges.json"
                  aria-label="The comparison as JSON"
                >
                  <Download /> JSON
                </DownloadButton>
              </Choice>
              {pairs > 0 ? (
                <ComparisonTable judges={judges} />
              ) : (
                <Notice>These judges have no ruled pair in common.</Notice>
              )}
            </Section>
            {differing > 0 && <Differences folder={folder} judges={judges} />}
          </>
        );
      }}
    </Loaded>
  );
}
