import type { ReactNode } from "react";
import { Kbd } from "@/components/ui/kbd";
import { mainKey, type ShortcutTable } from "./shortcut";

/** A small table's keys on one line, where there is room for it. */
export function ShortcutHints({ table }: { table: ShortcutTable }): ReactNode {
  return (
    <span className="ml-4 inline-flex gap-4 text-sm text-muted max-sm:hidden">
      {Object.values(table).map((shortcut) => (
        <span key={shortcut.label}>
          <Kbd>{mainKey(shortcut)}</Kbd> {shortcut.label}
        </span>
      ))}
    </span>
  );
}
