import type { ImportPreview, ImportQuery } from "@/lib/api/client/exchange";

/** What the parts of the form share: the settings so far, and what the server made of the file with them. */
export interface SettingsProps {
  settings: ImportQuery;
  preview: ImportPreview;
  change: (changes: ImportQuery) => void;
}

/** A list of columns, as the query has one. */
export function columnsIn(list: string | undefined): string[] {
  return list ? list.split(",") : [];
}

/** The first of the usual names that the file has, in the file's own spelling. */
export function usualColumn(names: readonly string[], usual: readonly string[]): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  return usual.flatMap((word) => names.filter((name) => plain(name) === plain(word)))[0];
}
