import clsx from "clsx";
import type { ReactNode } from "react";
import { Notice } from "./notice";

interface Props<Name extends string> {
  onSubmit: (values: Record<Name, string>, form: HTMLFormElement) => void;
  /** For buttons that stand outside it. */
  id?: string;
  onChange?: (values: Record<Name, string>) => void;
  className?: string;
  children: ReactNode;
}

/** It posts, so that a submit before the scripts have loaded puts no password in the address. */
export function Form<Name extends string>({ onSubmit, id, onChange, className, children }: Props<Name>): ReactNode {
  const valuesOf = (form: HTMLFormElement): Record<Name, string> =>
    Object.fromEntries(new FormData(form)) as Record<Name, string>;
  return (
    <form
      id={id}
      method="post"
      onChange={onChange && ((event) => onChange(valuesOf(event.currentTarget)))}
      className={clsx("grid gap-4", className)}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(valuesOf(event.currentTarget), event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}

/** Why the server refused, as a sentence. */
export function Refusal({ error, className }: { error: Error | null; className?: string }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="bad" className={className}>
      <p className="first-letter:uppercase">{error.message.replace(/\.?$/, ".")}</p>
    </Notice>
  );
}
