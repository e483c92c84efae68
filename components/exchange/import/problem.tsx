import type { ReactNode } from "react";
import { Checkbox, Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { Remedy } from "@/lib/contract/import-mapping";
import type { SettingsProps } from "./settings";
import { TypedInput } from "./typed-input";

const REMEDIES: Record<Remedy, string> = {
  encoding: "Choose the file’s encoding above. Excel on a Western European or American machine saves windows-1252.",
  columns: "Choose the columns above.",
  map: "Say above what each of the winner’s values means.",
  winnerIs: "Say above whether the winner column holds sides or names.",
  root: "Add the images that are missing, or say below which folders of these paths stand for the images’ folder.",
  group: "Choose above the columns that tell one prompt from another.",
  images:
    "Name the images’ folder above. If they are not on the server yet, make the study with “Compare models” first, and add the table to it.",
};
const MAKE_A_STUDY = "To give each prompt its own batch, use “Import a table” on the list of batches.";

/** Why the file cannot be imported as it is, with the settings that only a refusal calls for. */
export function Problem({
  preview: { problem },
  settings,
  change,
  isStudy,
}: SettingsProps & { isStudy: boolean }): ReactNode {
  const wantsStudy = !isStudy && problem?.remedy === "group";
  return (
    <>
      {problem && (
        <Notice tone="bad" title="The file cannot be imported yet">
          <p className="first-letter:uppercase">{problem.cause}.</p>
          {problem.remedy && <p className="mt-1">{wantsStudy ? MAKE_A_STUDY : REMEDIES[problem.remedy]}</p>}
        </Notice>
      )}
      {(wantsStudy || settings.oneBatch) && (
        <Checkbox
          label="These prompts belong together, so put them all in this batch"
          checked={Boolean(settings.oneBatch)}
          onChange={({ target }) => change({ oneBatch: target.checked ? "true" : undefined })}
        />
      )}
      {(problem?.remedy === "root" || settings.root !== undefined) && (
        <Field label="The paths’ name for the images’ folder" hint="Such as /out. Put | between several.">
          <TypedInput value={settings.root} onValue={(root) => change({ root })} />
        </Field>
      )}
    </>
  );
}
