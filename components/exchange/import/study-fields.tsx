import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Checkbox, Field, Select } from "@/components/ui/field";
import { choicesQuery } from "@/lib/api/client/leaderboard";
import { columnsIn, type SettingsProps } from "./settings";
import { TypedInput } from "./typed-input";

interface ChoiceProps {
  legend: string;
  names: readonly string[];
  list: string | undefined;
  onList: (list: string) => void;
}

function ColumnChoice({ legend, names, list, onList }: ChoiceProps): ReactNode {
  const chosen = columnsIn(list);
  const toggle = (name: string): void =>
    onList((chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]).join());
  return (
    <fieldset className="min-w-0 text-sm">
      <legend className="mb-1.5 font-medium">{legend}</legend>
      <div className="flex flex-wrap gap-x-4 gap-y-2 wrap-anywhere">
        {names.map((name) => (
          <Checkbox key={name} label={name} checked={chosen.includes(name)} onChange={() => toggle(name)} />
        ))}
      </div>
    </fieldset>
  );
}

function FolderFields({ folder, onFolder }: { folder?: string; onFolder: (folder: string) => void }): ReactNode {
  const folders = useQuery(choicesQuery("")).data?.folders.filter(Boolean) ?? [];
  const [existing, setExisting] = useState("");
  const [typed, setTyped] = useState(folder ?? "");
  function choose(study: string, name: string): void {
    setExisting(study);
    setTyped(name);
    onFolder(study || name);
  }
  return (
    <>
      {folders.length > 0 && (
        <Field label="Add it to">
          <Select value={existing} onChange={({ target }) => choose(target.value, typed)}>
            <option value="">A new study</option>
            {folders.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {!existing && (
        <Field label="Study’s folder" hint="Its path under the served folder.">
          <TypedInput value={typed} onValue={(name) => choose("", name)} />
        </Field>
      )}
    </>
  );
}

/** Where a study is, where its images are, and which columns make its batches. */
export function StudyFields({ preview: { outline, read }, settings, change }: SettingsProps): ReactNode {
  if (!outline) return null;
  const { prompt, ...others } = read?.columns ?? {};
  const taken = Object.values(others);
  // A comma parts the names in the query, and means nothing within one.
  const names = [
    ...new Set(outline.names.filter((name) => !taken.includes(name)).map((name) => name.replaceAll(",", " "))),
  ];
  const tags = names.filter(
    (name) => name !== prompt && !/^category$/i.test(name) && !columnsIn(settings.group).includes(name),
  );
  return (
    <>
      <h3 className="font-semibold">The study</h3>
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-3">
        <FolderFields folder={settings.folder} onFolder={(folder) => change({ folder })} />
        <Field label="Images’ folder" hint="On the server, with files such as MODEL/PROMPT.png. They are copied.">
          <TypedInput value={settings.images} placeholder="The study’s own" onValue={(images) => change({ images })} />
        </Field>
      </div>
      <ColumnChoice
        legend="One batch for each value of"
        names={names}
        list={settings.group}
        onList={(group) => change({ group })}
      />
      {tags.length > 0 && (
        <ColumnChoice
          legend="Also keep as the batches’ tags"
          names={tags}
          list={settings.tag}
          onList={(tag) => change({ tag })}
        />
      )}
    </>
  );
}
