import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Select } from "@/components/ui/field";
import { choicesQuery, type StudyView } from "@/lib/api/client/leaderboard";
import { LIMITS } from "@/lib/contract/limits";
import { SOURCE_TAG } from "@/lib/contract/source-tag";
import { studyName } from "./links";

interface Props {
  view: StudyView;
  onChange: (change: Partial<StudyView>) => void;
}

const WIDTH = "w-48 max-sm:min-w-36 max-sm:flex-1";

export function StudyFilters({ view: { folder, by, where }, onChange }: Props): ReactNode {
  const { folders = [], tags = [] } = useQuery(choicesQuery(folder)).data ?? {};
  const useful = tags.filter(({ count }) => count > 1);
  const groupable = useful.filter(({ count }) => count <= LIMITS.sourcesPerLeaderboard).map(({ tag }) => tag);
  return (
    <div className="mb-5 flex flex-wrap items-end gap-3">
      <Field label="Study" className={WIDTH}>
        <Select value={folder} onChange={({ target }) => onChange({ folder: target.value })}>
          {[...new Set(["", ...folders, folder])].map((name) => (
            <option key={name} value={name}>
              {studyName(name)}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Group by" className={WIDTH}>
        <Select
          value={by || SOURCE_TAG}
          onChange={({ target }) => onChange({ by: target.value === SOURCE_TAG ? "" : target.value })}
        >
          {[...new Set([SOURCE_TAG, ...groupable, by || SOURCE_TAG])].map((tag) => (
            <option key={tag} value={tag}>
              {tag}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Filter" className={WIDTH}>
        <Select value="" onChange={({ target }) => onChange({ where: [...new Set([...where, target.value])] })}>
          <option value="">Add a filter…</option>
          {useful.map(({ tag, values }) => (
            <optgroup key={tag} label={tag}>
              {values.map((value) => (
                <option key={value} value={`${tag}=${value}`}>
                  {value}
                </option>
              ))}
            </optgroup>
          ))}
        </Select>
      </Field>
      {where.map((condition) => (
        <Button
          key={condition}
          aria-label={`Remove the filter ${condition}`}
          onClick={() => onChange({ where: where.filter((other) => other !== condition) })}
        >
          <span className="max-w-56 truncate">{condition.replace("=", ": ")}</span>
          <X />
        </Button>
      ))}
    </div>
  );
}
