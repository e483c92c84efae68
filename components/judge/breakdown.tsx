import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/section";
import { Table, Td, Th } from "@/components/ui/table";
import type { JudgeFigures } from "@/lib/agreement/judge-report";
import { percent } from "@/lib/contract/wording/percent";
import { evidence } from "./figure";

const COLUMNS = [
  ["ordersAgree", "Keeps its pick"],
  ["firstPosition", "Picks the first"],
  ["accuracy", "People agree, on random pairs"],
  ["otherRulings", "On doubted pairs"],
] as const;

interface Props<Row> {
  /** What the rows differ in. */
  facet: string;
  description?: string;
  rows: Row[];
  nameOf: (row: Row) => string | null;
}

export function Breakdown<Row extends JudgeFigures>({ facet, description, rows, nameOf }: Props<Row>): ReactNode {
  const title = `By ${facet}`;
  return (
    <Section title={title} description={description}>
      <Table label={title} className="min-w-3xl table-fixed">
        <thead>
          <tr>
            <Th className="first-letter:uppercase max-sm:w-28">{facet}</Th>
            {COLUMNS.map(([name, heading]) => (
              <Th key={name}>{heading}</Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <th scope="row" className="px-3 py-2 text-left font-medium wrap-anywhere">
                {nameOf(row) ?? <span className="font-normal text-muted">Not stated</span>}
              </th>
              {COLUMNS.map(([name]) => {
                const { share } = row[name];
                return (
                  <Td key={name} className="tabular-nums">
                    <p className="flex h-5.5 items-center gap-2 font-medium">
                      {share === null ? <span className="font-normal text-muted">–</span> : percent(share)}
                      {name === "ordersAgree" && row.againstMark === "below" && (
                        <Badge tone="bad">Below the mark</Badge>
                      )}
                    </p>
                    {share !== null && <p className="text-xs text-muted">{evidence(row[name])}</p>}
                  </Td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}
