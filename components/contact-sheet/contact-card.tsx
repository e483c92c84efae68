import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import Link from "next/link";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { BriefLine } from "@/components/brief/brief";
import { mainKey } from "@/components/keys/shortcut";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import { ChangedNotice, useSeen, type Shown } from "@/components/signoff/seen";
import { stillBlocking, useSight } from "@/components/signoff/shown-picture";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Refusal } from "@/components/ui/form";
import { Kbd } from "@/components/ui/kbd";
import { signoffMutation, type Contact } from "@/lib/api/client/signoff";
import { AcceptedLine } from "./accepted-line";
import { ContactPictures } from "./contact-pictures";
import { SHEET_SHORTCUTS } from "./shortcuts";
import { DELAY_SECONDS, useDelayed } from "./use-delayed";

interface Props {
  contact: Contact;
  /** The key accepts this one. */
  isCurrent: boolean;
  /** Whether the keys brought the lead here, and the focus should follow. */
  takesFocus: boolean;
  /** Its place on the sheet. */
  place: number;
  /** What the sheet first showed of this batch, which may have left it and come back since. */
  first: Contact;
  /** The undo key takes this one back. */
  wasLast: boolean;
  onEnter: () => void;
  onAccept: (byKey: boolean) => void;
  onUndo: () => void;
}

/** A click this soon after a card has moved was aimed at what was there before. */
const AIMING_MS = 600;

function shownOf({ subject, winners }: Contact): Shown {
  const hashes = winners.map(({ sha256 }) => sha256);
  return { subject: [subject, ...hashes].join(), winners: winners.map(({ file }) => file) };
}

export function ContactCard({
  contact,
  isCurrent,
  takesFocus,
  place,
  first,
  wasLast,
  onEnter,
  onAccept,
  onUndo,
}: Props): ReactNode {
  const { id, name, brief, subject, winners } = contact;
  const card = useRef<HTMLDivElement>(null);
  const sight = useSight();
  const seen = useSeen(id, shownOf(contact), shownOf(first));
  const signOff = useMutation(signoffMutation(id));
  const delayed = useDelayed();
  const [firstPlace] = useState(place);
  const movedAt = useRef(-Infinity);
  useEffect(() => {
    if (place !== firstPlace || movedAt.current > 0) movedAt.current = performance.now();
  }, [place, firstPlace]);
  const [blocker] = [...stillBlocking(contact.blockers, sight), ...contact.cautions];
  const needsDecision = blocker !== undefined || contact.stage === "decide";
  const canAccept =
    !needsDecision &&
    seen.holds &&
    !delayed.isWaiting &&
    !signOff.isPending &&
    !signOff.isSuccess &&
    winners.every(({ sha256 }) => sight.of(sha256) === "shown");
  function accept(byKey: boolean): void {
    delayed.start(() => signOff.mutate({ subject, chosen: winners.map(({ file }) => file) }));
    onAccept(byKey);
  }

  function undo(): void {
    delayed.cancel();
    onUndo();
  }
  function acceptIfInView(event: KeyboardEvent): void {
    // The next card becomes the current one before its listener hears of this very keystroke.
    event.stopImmediatePropagation();
    const { top, bottom } = card.current!.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    if (middle > 0 && middle < window.innerHeight) accept(true);
    else card.current!.scrollIntoView({ block: "nearest" });
  }
  useShortcuts(SHEET_SHORTCUTS, {
    accept: isCurrent && canAccept && acceptIfInView,
    undo: wasLast && delayed.isWaiting && undo,
  });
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
        <Refusal error={signOff.error} className="mt-1" />
        <div className="mt-auto flex items-center justify-between gap-3 pt-2">
          {signOff.isSuccess ? (
            <AcceptedLine contact={contact} acceptedAt={signOff.submittedAt} onReopened={signOff.reset} />
          ) : delayed.isWaiting || signOff.isPending ? (
            <>
              <p role="status" className="text-sm text-muted">
                Accepting in {DELAY_SECONDS} seconds…
              </p>
              <Button aria-label={`Undo accepting ${name}`} disabled={signOff.isPending} onClick={undo}>
                Undo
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
                onClick={({ timeStamp }) => timeStamp > movedAt.current + AIMING_MS && accept(false)}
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
