import { useState } from "react";
import { withStorage } from "@/lib/api/client/storage";
import { useMe } from "./me";

/**
 * Something typed on a page and not yet sent. The tab keeps it, so it is there again on coming back or reloading.
 * `about` says what it belongs to, and null means that there is none.
 */
export function useDraft<Draft>(...about: string[]): [Draft | null, (draft: Draft | null) => void] {
  const key = ["tiebreak.draft", useMe().user?.id, ...about].join(".");
  const [typed, setTyped] = useState<Record<string, Draft | null>>({});
  const stored = (): Draft | null => withStorage(() => JSON.parse(sessionStorage.getItem(key)!) as Draft) ?? null;

  function keep(draft: Draft | null): void {
    withStorage(() =>
      draft === null ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, JSON.stringify(draft)),
    );
    setTyped((all) => ({ ...all, [key]: draft }));
  }
  return [key in typed ? typed[key]! : stored(), keep];
}
