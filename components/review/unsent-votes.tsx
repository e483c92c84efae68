"use client";

import { useQueryClient } from "@tanstack/react-query";
import { CircleAlert, CircleSlash, CloudOff, type LucideIcon } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { useMe } from "@/components/shell/me";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/wording";
import { invalidateBatch } from "@/lib/api/client/batches";
import { outbox } from "@/lib/api/client/outbox";
import { useOutbox } from "./use-outbox";

/** Runs the outbox on every page, and says when an answer has not reached the server, was refused or is overridden. */
export function UnsentVotes(): ReactNode {
  const client = useQueryClient();
  const trouble = useOutbox((state) => state.trouble);
  const unsent = useOutbox((state) => (state.trouble === null ? 0 : state.pending.length));
  const areAnswers = useOutbox((state) => state.pending.every(({ kind }) => kind === "vote"));
  const refused = useOutbox((state) => state.refused);
  const overridden = useOutbox((state) => state.overridden);
  const userId = useMe().user?.id;
  useEffect(() => {
    if (userId) outbox.resume(userId);
    return outbox.onSettled(({ task }) => void invalidateBatch(client, task.batch.id));
  }, [client, userId]);

  if (unsent === 0 && refused.length === 0 && !overridden) return null;
  return (
    <aside
      aria-label="Unsaved answers"
      className="pointer-events-none fixed top-0.5 right-1 left-10 grid gap-2 sm:inset-x-3 sm:top-26 sm:justify-center"
    >
      {unsent > 0 && (
        <Banner
          icon={CloudOff}
          title={`${count(unsent, areAnswers ? "answer" : "change")} not sent yet`}
          action="Send now"
          onAction={() => void outbox.flush()}
        >
          {/* On a phone, a second line would cover the brief. */}
          <span className="max-sm:sr-only">{trouble} Nothing is lost by a reload.</span>
        </Banner>
      )}
      {refused.length > 0 && (
        <Banner
          icon={CircleAlert}
          title={`${count(refused.length, "answer")} refused, and not saved`}
          action="Dismiss"
          onAction={() => outbox.dismissRefused()}
        >
          {[...new Set(refused.map(({ act, reason }) => `${act.task.batch.name}: ${reason}`))].join(" ")}
        </Banner>
      )}
      {overridden && (
        <Banner
          icon={CircleSlash}
          title="Your answer is saved, but overridden"
          action="Dismiss"
          onAction={() => outbox.dismissOverridden()}
        >
          {overridden}
        </Banner>
      )}
    </aside>
  );
}

interface BannerProps {
  icon: LucideIcon;
  title: string;
  action: string;
  onAction: () => void;
  children: ReactNode;
}

function Banner({ icon: Icon, title, action, onAction, children }: BannerProps): ReactNode {
  return (
    <div
      role="alert"
      className="pointer-events-auto flex max-w-xl items-center gap-3 rounded-lg border border-ink bg-surface py-0.5 pr-0.5 pl-3 sm:py-2 sm:pr-2 text-sm shadow-popup"
    >
      <Icon />
      <p className="min-w-0 flex-1 wrap-anywhere text-muted">
        <strong className="block font-medium text-ink">{title}</strong>
        {children}
      </p>
      <Button onClick={onAction}>{action}</Button>
    </div>
  );
}
