import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const CONTROL =
  "rounded-md border border-line-strong bg-surface text-sm placeholder:text-muted disabled:opacity-50 pointer-coarse:min-h-10";

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** Labels the one control inside it. */
export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  return (
    <div className={clsx("grid content-start gap-1.5 text-sm", className)}>
      <label className="grid gap-1.5">
        <span className="font-medium">{label}</span>
        {children}
      </label>
      {hint && <p className="text-xs text-muted">{hint}</p>}
      {error && (
        <p role="alert" className="text-xs text-bad">
          {error}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(CONTROL, "h-8 min-w-0 px-2.5", className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} className={clsx(CONTROL, "min-w-0 px-2.5 py-1.5", className)} {...rest} />;
}

/** The browser's own select, which suits phones and keyboards best. */
export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative inline-grid items-center", className)}>
      <select className={clsx(CONTROL, "h-8 w-full min-w-0 appearance-none pr-8 pl-2.5")} {...rest} />
      <ChevronDown className="pointer-events-none absolute right-2 text-muted" />
    </span>
  );
}

export function Checkbox({ label, className, ...rest }: { label: ReactNode } & ComponentProps<"input">): ReactNode {
  return (
    <label className={clsx("flex items-start gap-2 text-sm", className)}>
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-ink" {...rest} />
      <span>{label}</span>
    </label>
  );
}
