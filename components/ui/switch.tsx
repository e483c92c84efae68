"use client";

import { Switch as Base } from "@base-ui/react/switch";
import type { ReactNode } from "react";

interface Props {
  label: ReactNode;
  checked: boolean;
  onCheckedChange: (checked: boolean) => void;
  disabled?: boolean;
}

export function Switch({ label, ...rest }: Props): ReactNode {
  return (
    <label className="inline-flex items-center gap-2 text-sm">
      <Base.Root
        className="flex h-4.5 w-8 shrink-0 rounded-full bg-line-strong p-0.5 transition-colors data-checked:bg-ink data-disabled:opacity-50"
        {...rest}
      >
        <Base.Thumb className="size-3.5 rounded-full bg-surface transition-transform data-checked:translate-x-3.5" />
      </Base.Root>
      {label}
    </label>
  );
}
