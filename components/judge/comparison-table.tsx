import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Table, Td, Th } from "@/components/ui/table";
import { count } from "@/components/ui/wording";
import type { Agreement, Compared } from "@/lib/agreement/judge-comparison";
import type { Difference, Proportion } from "@/lib/agreement/proportion";
import { percent } from "@/lib/contract/wording/percent";
import { evidence } from "./figure";

const NONE = <span className="text-muted">–</span>;

function points(share: number): string {
  const rounded = Math.round(100 * share);
  return `${rounded < 0 ? "−" : rounded > 0 ? "+" : ""}${Math.abs(rounded)}`;
}

function Share({ figure, detail }: { figure: Proportion; detail?: string }): ReactNode {
  if (figure.share === null) return NONE;
  return (
    <>
      <p className="font-medium">{percent(figure.share)}</p>
      <p className="text-xs text-muted">{detail ?? evidence(figure)}</p>
    </>
  );
}

function Gap({ difference: { mean, interval } }: { difference: Difference }): ReactNode {
  const [low, high] = interval;
  return (
    <p className="mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-0.5 text-xs">
      {low > 0 ? (
        <Badge tone="good">Better</Badge>
      ) : high < 0 ? (
        <Badge tone="bad">Worse</Badge>
      ) : (
        <Badge>Too close to call</Badge>
      )}
      {points(mean)} points ({points(low)} to {points(high)})
    </p>
  );
}

function Agrees({ agreement, same, open, opposite, difference }: Agreement): ReactNode {
  return (
    <>
      <Share figure={agreement} detail={`${same} same, ${open} open, ${opposite} opposite`} />
      {difference && <Gap difference={difference} />}
    </>
  );
}

/** A column for each judge. */
export function ComparisonTable({ judges }: { judges: Compared[] }): ReactNode {
  const pairsIn = (sample: "spotChecks" | "otherRulings"): string => count(judges[0]![sample].agreement.of, "pair");
  const rows: [string, string, (judge: Compared) => ReactNode][] = [
    [
      "Agrees with people, on random pairs",
      `${pairsIn("spotChecks")}, checked blind`,
      (judge) => <Agrees {...judge.spotChecks} />,
    ],
    [
      "On the other ruled pairs",
      `${pairsIn("otherRulings")}, a biased sample`,
      (judge) => <Agrees {...judge.otherRulings} />,
    ],
    ["Keeps its pick", "when the sides are swapped", (judge) => <Share figure={judge.ordersAgree} />],
    ["Picks the first", "50% is no lean", (judge) => <Share figure={judge.firstPosition} />],
    ["Tokens", "for each look", (judge) => judge.tokensPerLook?.toLocaleString("en") ?? NONE],
  ];
  return (
    <Table label="Judges side by side" className="tabular-nums">
      <thead>
        <tr>
          <Th className="sm:w-64">Measure</Th>
          {judges.map(({ id, model, prompt }) => (
            <th
              key={id}
              scope="col"
              className="min-w-28 sm:min-w-44 px-3 py-2 text-left align-bottom font-semibold wrap-anywhere"
            >
              {model ?? "An unnamed judge"}
              {prompt && <span className="block text-xs font-normal text-muted">Prompt {prompt}</span>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([title, detail, cellOf]) => (
          <tr key={title} className="align-top">
            <th scope="row" className="min-w-28 px-3 py-2 text-left font-medium">
              {title}
              <span className="block text-xs font-normal text-muted">{detail}</span>
            </th>
            {judges.map((judge) => (
              <Td key={judge.id}>{cellOf(judge)}</Td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
