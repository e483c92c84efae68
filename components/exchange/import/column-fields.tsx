import type { ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import {
  COLUMNS,
  LAYOUT_NAMES,
  LAYOUTS,
  NO_COLUMN,
  ROLES,
  SHARED_ROLES,
  type ColumnNames,
  type Layout,
  type Role,
} from "@/lib/contract/import-mapping";
import { usualColumn, type SettingsProps } from "./settings";

const LAYOUT_LABELS: Record<Layout, string> = {
  sides: "Two images and the winner",
  "winner-loser": "A winner and a loser",
  counts: "Two images and their wins",
  ranks: "An image and its rank",
  ranking: "A list, the best first",
};
const LABELS: Record<Role, string> = {
  left: "Left column",
  right: "Right column",
  winner: "Winner column",
  loser: "Loser column",
  count: "How often",
  leftWins: "Wins of the left",
  rightWins: "Wins of the right",
  ties: "Ties",
  image: "Image column",
  rank: "Rank column",
  ranking: "List column",
  voter: "Who chose",
  prompt: "Prompt column",
  leftImage: "File of the left",
  rightImage: "File of the right",
};

interface Props extends SettingsProps {
  layout: Layout;
  onLayout: (layout: Layout) => void;
  isStudy: boolean;
}

/** Which column plays which part. What the server found by itself is filled in. */
export function ColumnFields({
  preview: { outline, read },
  settings,
  change,
  layout,
  onLayout,
  isStudy,
}: Props): ReactNode {
  if (!outline || outline.form === "list") return null;
  const { form, names, questions = [] } = outline;
  const isExport = form === "label-studio";
  const guess = (role: Role): string | undefined =>
    role === "count" ? undefined : usualColumn(names, COLUMNS[role].names);
  const columnOf = (role: Role): string | undefined =>
    settings[role] ?? (read?.layout === layout ? read.columns[role] : guess(role));
  const needs: readonly Role[] = isExport && questions.length < 2 ? ["left", "right"] : LAYOUTS[layout].needs;
  const hasSides = needs.includes("left") && !isExport;
  const forStudy: Role[] = isStudy ? (hasSides ? ["prompt", "leftImage", "rightImage"] : ["prompt"]) : [];
  const optional: Role[] = isExport ? forStudy : [...LAYOUTS[layout].takes, "voter", ...forStudy];
  // All that is shown is sent, or the server might find another layout in the rest.
  const pinned = (roles: readonly Role[], of: typeof columnOf): ColumnNames =>
    Object.fromEntries(roles.map((role) => [role, of(role)]));

  function chooseLayout(chosen: Layout): void {
    const own = ROLES.filter((role) => !SHARED_ROLES.includes(role));
    onLayout(chosen);
    change({ ...pinned(own, () => undefined), ...pinned(LAYOUTS[chosen].needs, guess) });
  }

  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
      {!isExport && (
        <Field label="A row holds" className="max-sm:col-span-2">
          <Select value={layout} onChange={({ target }) => chooseLayout(target.value as Layout)}>
            {LAYOUT_NAMES.map((name) => (
              <option key={name} value={name}>
                {LAYOUT_LABELS[name]}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {[...needs, ...optional].map((role) => (
        <Field key={role} label={isExport && role === "winner" ? "Question" : LABELS[role]}>
          <Select
            value={columnOf(role) ?? NO_COLUMN}
            onChange={({ target }) => change({ ...pinned(needs, columnOf), [role]: target.value })}
          >
            <option value={NO_COLUMN} disabled={needs.includes(role)}>
              {needs.includes(role) ? "Choose…" : "No column"}
            </option>
            {[...new Set(isExport && role === "winner" ? questions : names)].map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      ))}
    </div>
  );
}
