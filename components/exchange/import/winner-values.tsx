import type { ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import { Table, Td, Th } from "@/components/ui/table";
import { MEANINGS, parseMappings, type Meaning, type WinnerMeaning } from "@/lib/contract/import-mapping";
import { inNameOrder } from "@/lib/contract/wording/name-order";
import type { SettingsProps } from "./settings";

const LABELS: Record<Meaning, string> = {
  left: "The left one won",
  right: "The right one won",
  tie: "A tie",
  neither: "Both are bad",
  skip: "No answer",
};
/** A value that the server reads in a way that cannot be chosen. */
const OTHER_LABELS: Record<string, string> = {
  split: "The orders disagreed",
  unknown: "Choose…",
  ambiguous: "A side or a name?",
};

/** Each value of the winner's column, with what it is taken for. */
export function WinnerValues({ preview: { read, problem }, settings, change }: SettingsProps): ReactNode {
  if (!read || read.winners.length === 0) return null;
  const mapped = new Map(parseMappings(settings.map ?? ""));
  function map(value: string, meaning: Meaning): void {
    change({ map: [...new Map(mapped).set(value, meaning)].map((mapping) => mapping.join("=")).join() });
  }
  // The server lists the open values first, but a row must not move away once it is answered.
  const values = read.winners.toSorted((x, y) => inNameOrder(x.value ?? "", y.value ?? ""));
  return (
    <>
      <Table label="The winner’s values">
        <thead>
          <tr>
            <Th>Winner</Th>
            <Th numeric>Rows</Th>
            <Th>Means</Th>
          </tr>
        </thead>
        <tbody>
          {values.map(({ value, rows, meaning }) => (
            <tr key={JSON.stringify(value)}>
              <Td className="max-w-28 truncate py-1! sm:max-w-72">
                {value || <span className="text-muted">{value === null ? "a name" : "empty"}</span>}
              </Td>
              <Td numeric className="py-1!">
                {rows.toLocaleString("en")}
              </Td>
              <Td className="py-1!">
                {value ? (
                  <Select
                    aria-label={`What ${value} means`}
                    aria-invalid={meaning === "unknown" && !mapped.has(value)}
                    className="w-full max-w-52 *:aria-invalid:border-bad"
                    value={mapped.get(value) ?? meaning}
                    onChange={({ target }) => map(value, target.value as Meaning)}
                  >
                    {OTHER_LABELS[meaning] && (
                      <option value={meaning} disabled>
                        {OTHER_LABELS[meaning]}
                      </option>
                    )}
                    {MEANINGS.map((option) => (
                      <option key={option} value={option}>
                        {LABELS[option]}
                      </option>
                    ))}
                  </Select>
                ) : value === null ? (
                  "The one of that name won"
                ) : (
                  LABELS.skip
                )}
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
      {(problem?.remedy === "winnerIs" || settings.winnerIs) && (
        <Field label="The winner column holds">
          <Select
            value={settings.winnerIs ?? ""}
            onChange={({ target }) => change({ winnerIs: target.value as WinnerMeaning })}
          >
            <option value="" disabled>
              Choose…
            </option>
            <option value="side">Sides, such as 1 for the left one</option>
            <option value="name">Names of images</option>
          </Select>
        </Field>
      )}
    </>
  );
}
