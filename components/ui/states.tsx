import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";

interface EmptyProps {
  icon: LucideIcon;
  title: ReactNode;
  as?: "h1" | "h2" | "h3";
  actions?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, as: Heading = "h2", actions, children }: EmptyProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-16 text-center">
      <span className="mb-4 grid size-11 place-items-center rounded-xl border bg-surface shadow-card">
        <Icon className="size-5 text-muted" />
      </span>
      <Heading className="text-lg font-semibold">{title}</Heading>
      {children && <div className="mt-1 text-pretty wrap-anywhere text-muted">{children}</div>}
      {actions && <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}

export function LoadingState({ label = "Loading" }: { label?: string }): ReactNode {
  return (
    <div role="status" className="flex animate-late items-center justify-center gap-2 py-24 text-sm text-muted">
      <LoaderCircle className="animate-spin" />
      {label}…
    </div>
  );
}

interface ErrorProps extends Pick<EmptyProps, "as"> {
  title?: string;
  error: Error;
  onRetry?: () => void;
}

export function ErrorState({ title = "This could not be loaded", as, error, onRetry }: ErrorProps): ReactNode {
  return (
    <div role="alert">
      <EmptyState
        icon={CircleAlert}
        as={as}
        title={title}
        actions={onRetry && <Button onClick={onRetry}>Try again</Button>}
      >
        {error.message}
      </EmptyState>
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's loading state, error state or data. Data that is on screen stays when a refetch fails. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <ErrorState error={query.error} onRetry={() => void query.refetch()} />;
  return <LoadingState />;
}
