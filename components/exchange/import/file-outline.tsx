import type { ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import { Table, Td, Th } from "@/components/ui/table";
import type { ImportPreview } from "@/lib/api/client/exchange";
import type { SettingsProps } from "./settings";

const ENCODINGS = {
  "UTF-8": "UTF-8",
  "windows-1252": "Western European (windows-1252)",
  "windows-1250": "Central European (windows-1250)",
  "windows-1251": "Cyrillic (windows-1251)",
  "windows-1253": "Greek (windows-1253)",
  "windows-1254": "Turkish (windows-1254)",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Chinese, simplified (GB 18030)",
  big5: "Chinese, traditional (Big5)",
  "euc-kr": "Korean (EUC-KR)",
  macintosh: "Mac Roman",
  "UTF-16LE": "UTF-16",
  "UTF-16BE": "UTF-16, big-endian",
};
const SEPARATORS: Record<string, string> = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };

function formOf({ form, separator, headerLine }: NonNullable<ImportPreview["outline"]>): string {
  if (form === "json") return "It is JSON, with an object for each row.";
  if (form === "label-studio") return "It is a Label Studio export. Each annotation is one row.";
  if (form === "list") return "It is one ranking, with the best image first.";
  return `It is a table${separator ? ` with ${SEPARATORS[separator]}` : ""}, and its header is on line ${headerLine}.`;
}

/** The file's form, its encoding and its first rows. */
export function FileOutline({ preview: { outline, encoding, problem }, settings, change }: SettingsProps): ReactNode {
  if (!outline && problem?.remedy !== "encoding") return null;
  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0 flex-1 basis-60">
          <h3 className="font-semibold">How the file was read</h3>
          <p className="text-sm text-muted">{outline ? formOf(outline) : "Its text could not be read yet."}</p>
        </div>
        <Field label="Encoding" className="max-sm:w-full">
          <Select value={settings.encoding ?? encoding} onChange={({ target }) => change({ encoding: target.value })}>
            {Object.entries(ENCODINGS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      {outline && outline.names.length > 0 && (
        <Table label="The first rows">
          <thead>
            <tr>
              {outline.names.map((name, place) => (
                <Th key={place}>{name}</Th>
              ))}
            </tr>
          </thead>
          <tbody>
            {outline.sample.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, place) => (
                  <Td key={place} title={cell} className="max-w-56 truncate py-1!">
                    {cell}
                  </Td>
                ))}
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </>
  );
}
