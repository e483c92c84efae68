import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { CircleCheck } from "lucide-react";
import Link from "next/link";
import { useEffect, useRef, type ReactNode } from "react";
import { BriefLine } from "@/components/brief/brief";
import { mainKey } from "@/components/keys/shortcut";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import { ChangedNotice, useSeen } from "@/components/signoff/seen";
import { stillBlocking, useSight } from "@/components/signoff/shown-picture";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Refusal } from "@/components/ui/form";
import { Kbd } from "@/components/ui/kbd";
import { reopenMutation, signoffMutation, type Contact } from "@/lib/api/client/signoff";
import { ContactPictures } from "./contact-pictures";
import { SHEET_SHORTCUTS } from "./shortcuts";

interface Props {
  contact: Contact;
  /** The key accepts this one. */
  isCurrent: boolean;
  /** Whether the keys brought the lead here, and the focus should follow. */
  takesFocus: boolean;
  onEnter: () => void;
  onAccept: () => void;
}

export function ContactCard({ contact, isCurrent, takesFocus, onEnter, onAccept }: Props): ReactNode {
  const { id, name, brief, subject, winners } = contact;
  const card = useRef<HTMLDivElement>(null);
  const sight = useSight();
  const seen = useSeen(id, [subject, ...winners.map(({ sha256 }) => sha256)].join());
  const signOff = useMutation(signoffMutation(id));
  const reopen = useMutation({ ...reopenMutation(id), onSuccess: signOff.reset });
  const [blocker] = [...stillBlocking(contact.blockers, sight), ...contact.cautions];
  const needsDecision = blocker !== undefined || contact.stage === "decide";
  const canAccept =
    !needsDecision &&
    seen.holds &&
    !signOff.isPending &&
    !signOff.isSuccess &&
    winners.every(({ sha256 }) => sight.of(sha256) === "shown");
  function accept(): void {
    signOff.mutate({ subject, chosen: winners.map(({ file }) => file) });
    onAccept();
  }
  function acceptIfInView(event: KeyboardEvent): void {
    // The next card becomes the current one before its listener hears of this very keystroke.
    event.stopImmediatePropagation();
    const { top, bottom } = card.current!.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    if (middle > 0 && middle < window.innerHeight) accept();
    else card.current!.scrollIntoView({ block: "nearest" });
  }
  useShortcuts(SHEET_SHORTCUTS, { accept: isCurrent && canAccept && acceptIfInView });
  useEffect(() => {
    if (!takesFocus) return;
    card.current?.focus({ preventScroll: true });
    card.current?.scrollIntoView({ block: "nearest" });
  }, [takesFocus]);
  return (
    <Card
      ref={card}
      role="group"
      aria-label={name}
      aria-current={isCurrent}
      tabIndex={-1}
      onFocus={onEnter}
      className={clsx(
        "flex h-full scroll-m-4 flex-col overflow-hidden outline-none",
        isCurrent && "border-ink ring-1 ring-ink",
      )}
    >
      <ContactPictures contact={contact} sight={sight} />
      <div className="flex flex-1 flex-col gap-1 p-3.5">
        <h2 className="font-semibold wrap-anywhere">
          <Link href={`/batches/${id}/signoff`} prefetch={false} className="rounded-xs hover:underline">
            {name}
          </Link>
        </h2>
        <p className="line-clamp-3 text-sm wrap-anywhere text-muted">
          {brief ? <BriefLine text={brief} /> : "No brief"}
        </p>
        {!signOff.isSuccess && <p className="text-sm font-medium">{contact.headline}</p>}
        {!signOff.isSuccess && <ChangedNotice seen={seen} />}
        <Refusal error={signOff.error ?? reopen.error} className="mt-1" />
        <div className="mt-auto flex items-center justify-between gap-3 pt-2">
          {signOff.isSuccess ? (
            <>
              <Badge role="status" tone="good" icon={CircleCheck}>
                Accepted
              </Badge>
              <Button
                variant="ghost"
                aria-label={`Reopen ${name}`}
                disabled={reopen.isPending}
                onClick={() => reopen.mutate()}
              >
                Reopen
              </Button>
            </>
          ) : needsDecision ? (
            <>
              <p className="line-clamp-2 text-xs wrap-anywhere text-warn">{blocker?.message}</p>
              <LinkButton href={`/batches/${id}/signoff`} prefetch={false} aria-label={`Decide ${name}`}>
                Decide
              </LinkButton>
            </>
          ) : (
            <>
              <p className="text-xs text-muted">{contact.close && "The runner-up is close behind."}</p>
              <Button
                variant={isCurrent ? "primary" : "secondary"}
                aria-label={`Accept ${name}`}
                disabled={!canAccept}
                onClick={accept}
              >
                Accept
                {isCurrent && (
                  <Kbd aria-hidden className="max-sm:hidden">
                    {mainKey(SHEET_SHORTCUTS.accept)}
                  </Kbd>
                )}
              </Button>
            </>
          )}
        </div>
      </div>
    </Card>
  );
}
