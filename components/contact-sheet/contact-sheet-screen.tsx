"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { ShortcutHints } from "@/components/keys/shortcut-hints";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import { PageHeader } from "@/components/shell/page-header";
import { AutoAcceptSwitch } from "@/components/signoff/auto-accept-switch";
import { LinkButton } from "@/components/ui/button";
import { Pager } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { contactSheetQuery, type Contact } from "@/lib/api/client/signoff";
import { ContactCard } from "./contact-card";
import { SHEET_SHORTCUTS } from "./shortcuts";

const PAGE = 30;

/** The batches that are ready, and in their old places those accepted here, so that no card moves under the key. */
function useSheet(ready: Contact[]): [Contact[], (contact: Contact, place: number) => void] {
  const [kept, setKept] = useState(new Map<string, { contact: Contact; place: number }>());
  const sheet = ready.filter(({ id }) => !kept.has(id));
  for (const { contact, place } of [...kept.values()].sort((x, y) => x.place - y.place)) {
    sheet.splice(place, 0, ready.find(({ id }) => id === contact.id) ?? contact);
  }
  return [sheet, (contact, place) => setKept((before) => new Map(before).set(contact.id, { contact, place }))];
}

/** Showing the winner is the sheet's own job. */
function isAcceptable({ stage, blockers }: Contact): boolean {
  return stage !== "decide" && blockers.every(({ code }) => code === "not-shown");
}

function Sheet({ ready }: { ready: Contact[] }): ReactNode {
  const [sheet, keep] = useSheet(ready);
  const [firsts, setFirsts] = useState(new Map<string, Contact>());
  const unseen = ready.filter(({ id }) => !firsts.has(id));
  if (unseen.length > 0) setFirsts(new Map([...firsts, ...unseen.map((contact) => [contact.id, contact] as const)]));
  const [lastAccepted, setLastAccepted] = useState<string>();
  // By id: if its batch goes, the key accepts nothing until the lead has moved on.
  const [cursor, setCursor] = useState({ id: (ready.find(isAcceptable) ?? ready[0])?.id, byKey: false });
  const at = sheet.findIndex(({ id }) => id === cursor.id);
  function moveTo(place: number): void {
    setCursor({ id: sheet[Math.max(0, Math.min(place, sheet.length - 1))]?.id, byKey: true });
  }
  useShortcuts(SHEET_SHORTCUTS, { next: () => moveTo(at + 1), previous: () => moveTo(at - 1) });
  if (sheet.length === 0) {
    return (
      <EmptyState
        icon={CircleCheck}
        title="No batch is waiting for a sign-off"
        actions={<LinkButton href="/">All batches</LinkButton>}
      >
        A batch comes here once its goal is settled.
      </EmptyState>
    );
  }
  return (
    <ul className="grid grid-cols-1 gap-4 md:grid-cols-2">
      {sheet.map((contact, place) => (
        <li key={contact.id}>
          <ContactCard
            contact={contact}
            isCurrent={place === at}
            takesFocus={place === at && cursor.byKey}
            onEnter={() => place !== at && setCursor({ id: contact.id, byKey: false })}
            place={place}
            first={firsts.get(contact.id) ?? contact}
            wasLast={contact.id === lastAccepted}
            onAccept={(byKey) => {
              keep(contact, place);
              setLastAccepted(contact.id);
              // After a click, nothing may scroll under the pointer.
              const next = sheet.find((other, later) => later > place && isAcceptable(other)) ?? contact;
              setCursor({ id: next.id, byKey });
            }}
            onUndo={() => moveTo(place)}
          />
        </li>
      ))}
    </ul>
  );
}

export function ContactSheetScreen(): ReactNode {
  const [offset, setOffset] = useState(0);
  const query = useQuery(contactSheetQuery(offset, PAGE));
  return (
    <>
      <PageHeader
        title="Contact sheet"
        description={
          <>
            {query.data && `${count(query.data.total, "batch waits", "batches wait")} for a sign-off`}
            <ShortcutHints table={SHEET_SHORTCUTS} />
          </>
        }
        actions={<AutoAcceptSwitch />}
      />
      <Loaded query={query}>
        {({ batches, total }) => (
          <>
            <Sheet key={offset} ready={batches} />
            <Pager label="Pages of the sheet" offset={offset} size={PAGE} total={total} onChange={setOffset} />
          </>
        )}
      </Loaded>
    </>
  );
}
