import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { keyLabel, type ShortcutTable } from "./shortcut";

interface Props {
  /** Tables by their headings. */
  tables: Record<string, ShortcutTable>;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

export function ShortcutSheet({ tables, ...dialog }: Props): ReactNode {
  return (
    <Dialog title="Keys" wide {...dialog}>
      <div className="grid gap-x-10 gap-y-6 sm:grid-cols-2">
        {Object.entries(tables).map(([heading, table]) => (
          <section key={heading}>
            <h3 className="mb-1.5 border-b pb-1.5 text-xs font-medium text-muted">{heading}</h3>
            <dl className="text-sm">
              {Object.values(table).map(({ label, keys }) => (
                <div key={label} className="flex items-center justify-between gap-3 py-1">
                  <dt>{label}</dt>
                  <dd className="flex shrink-0 gap-1 text-muted">
                    {keys.map((chord) => (
                      <Kbd key={chord}>{keyLabel(chord)}</Kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
