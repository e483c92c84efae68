import type { ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";

interface Props<Value extends string> {
  label: string;
  hint: string;
  /** Undefined while it is inherited. */
  value: Value | undefined;
  /** What inheriting would give; null where there is nothing to inherit from. */
  inherited: string | null;
  options: Record<Value, string>;
  onChange: (value: Value | null) => void;
  children?: ReactNode;
}

/** One setting, which may be left to its default. */
export function SettingSelect<Value extends string>({
  label,
  hint,
  value,
  inherited,
  options,
  onChange,
  children,
}: Props<Value>): ReactNode {
  return (
    <div className="grid content-start gap-3">
      <Field label={label} hint={hint}>
        <Select value={value ?? ""} onChange={(event) => onChange((event.target.value as Value) || null)}>
          {inherited !== null && <option value="">Default: {inherited}</option>}
          {Object.entries<string>(options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </Select>
      </Field>
      {children}
    </div>
  );
}
