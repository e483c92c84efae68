import { useQuery } from "@tanstack/react-query";
import { Bell, BellOff } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { count } from "@/components/ui/wording";
import { waitingQuery, type Waiting } from "@/lib/api/client/batches";

const STORED = "tiebreak.notify";
const COUNT = /^\(\d+\) /;

/** Next writes the title again at each navigation, so the count is put back whenever it does. */
function useCountInTitle(waiting: number): void {
  useEffect(() => {
    const show = (amount: number): void => {
      const bare = document.title.replace(COUNT, "");
      const title = amount > 0 && bare ? `(${amount}) ${bare}` : bare;
      if (title !== document.title) document.title = title;
    };
    const observer = new MutationObserver(() => show(waiting));
    observer.observe(document.documentElement, { childList: true, subtree: true, characterData: true });
    show(waiting);
    return () => {
      observer.disconnect();
      show(0);
    };
  }, [waiting]);
}

function notify(news: Waiting["batches"]): void {
  const [first] = news;
  if (!first) return;
  const isOne = news.length === 1;
  const body = isOne ? first.headline : news.map(({ name }) => name).join(", ");
  // The tag makes one notification of what several tabs say.
  const notification = new Notification(
    isOne ? first.name : `${count(news.length, "batch", "batches")} are waiting for you`,
    { body, tag: STORED },
  );
  notification.onclick = () => {
    window.focus();
    if (isOne) window.location.assign(`/batches/${first.id}`);
  };
}

/** Counts what waits for this person in the tab's title, and offers to notify them of more. */
export function WaitingBell(): ReactNode {
  const { data } = useQuery(waitingQuery);
  useCountInTitle(data?.count ?? 0);
  // Browsers offer notifications over TLS and on this machine only, and the server cannot know.
  const isOffered = data !== undefined && "Notification" in window && window.isSecureContext;
  const [, setChanges] = useState(0);
  const isOn = isOffered && Notification.permission === "granted" && localStorage.getItem(STORED) === "on";

  const known = useRef<Set<string> | null>(null);
  useEffect(() => {
    if (!data) return;
    const keyOf = ({ id, round, stage }: Waiting["batches"][number]): string => `${id} ${round} ${stage}`;
    const before = known.current;
    known.current = new Set(data.batches.map(keyOf));
    if (before && isOn && !document.hasFocus()) notify(data.batches.filter((batch) => !before.has(keyOf(batch))));
  }, [data, isOn]);

  async function toggle(): Promise<void> {
    localStorage.setItem(STORED, !isOn && (await Notification.requestPermission()) === "granted" ? "on" : "off");
    setChanges((changes) => changes + 1);
  }

  if (!isOffered) return null;
  const label =
    Notification.permission === "denied"
      ? "Notifications are blocked in this browser’s settings"
      : "Notify me when a batch waits for me";
  return <IconButton icon={isOn ? Bell : BellOff} label={label} aria-pressed={isOn} onClick={() => void toggle()} />;
}
