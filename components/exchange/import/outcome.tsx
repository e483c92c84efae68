import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { count } from "@/components/ui/wording";
import type { ImportResult } from "@/lib/api/client/exchange";

/** The server's warnings name a command's flag in brackets, for which the form has a field. */
const FLAG = / \(--[^)]*\)$/;

/** Empty if the import changes nothing. */
export function additionsOf({ added, newVotes, newBatches = 0, newImages = 0 }: ImportResult): string {
  const amounts = [
    [newBatches, "batch", "batches"],
    [newImages, "image"],
    [added.pairs, "pair"],
    [added.looks, "look"],
    [newVotes, "vote"],
    [added.rulings, "ruling"],
  ] satisfies [number, string, string?][];
  const parts = amounts.flatMap(([amount, one, many]) => (amount > 0 ? count(amount, one, many) : []));
  return new Intl.ListFormat("en-GB").format(parts);
}

/** One line for a place from which the warnings may be out of sight. */
export function forecastOf(result: ImportResult): string {
  const warnings = result.warnings.length > 0 ? `Please read ${count(result.warnings.length, "warning")} above. ` : "";
  return `${warnings}It will add ${additionsOf(result) || "nothing new"}.`;
}

interface Props {
  result: ImportResult;
  /** Otherwise it is what an import would do. */
  isDone: boolean;
  actions?: ReactNode;
}

export function Outcome({ result, isDone, actions }: Props): ReactNode {
  const { rows, added, changedRanking, keptAside, abstained, warnings } = result;
  const what = additionsOf(result) || "nothing new";
  const sentences = [
    added.looks + changedRanking > 0 &&
      `${changedRanking > 0 ? count(changedRanking, "look") : "No look"} ${isDone ? "changed" : "will change"} the ranking.`,
    keptAside > 0 &&
      `${count(keptAside, "look")} ${!isDone ? "will be" : keptAside === 1 ? "was" : "were"} kept aside for the judge’s report.`,
    abstained > 0 &&
      `${count(abstained, "pair")} ${!isDone ? "will be" : abstained === 1 ? "is" : "are"} left to review.`,
    !isDone && "Nothing has been written yet.",
  ];
  return (
    <Notice
      tone={warnings.length > 0 ? "warn" : isDone ? "good" : "neutral"}
      title={
        isDone ? `Read ${count(rows, "row")}, and added ${what}` : `Importing ${count(rows, "row")} will add ${what}`
      }
      items={warnings.map((warning) => warning.replace(FLAG, "").replace(/^./, (first) => first.toUpperCase()))}
      actions={actions}
    >
      {sentences.filter(Boolean).join(" ")}
    </Notice>
  );
}
