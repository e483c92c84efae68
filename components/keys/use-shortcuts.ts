import { useEffect, useEffectEvent, type RefObject } from "react";
import { chordOf, type ShortcutTable } from "./shortcut";

type Handlers<Action extends string> = Partial<Record<Action, ((event: KeyboardEvent) => void) | false>>;

interface Options {
  /** Where the keys belong. They rest while a dialog that does not hold this element is open. */
  owner?: RefObject<HTMLElement | null>;
  /** Called when a key is let go, or can no longer be seen to be held. */
  onRelease?: (chord: string | null) => void;
}

const TAKES_KEYS = "input, textarea, select, [role=slider], [contenteditable]";

/** Binds a table's keys for the whole window. An action without a handler leaves its keys to the browser. */
export function useShortcuts<Action extends string>(
  table: ShortcutTable<Action>,
  handlers: Handlers<NoInfer<Action>>,
  { owner, onRelease }: Options = {},
): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    const dialog = document.querySelector("[role=dialog][data-open]");
    if (dialog && !dialog.contains(owner?.current ?? null)) return;
    const chord = chordOf(event);
    const action = (Object.keys(table) as Action[]).find((name) => handlers[name] && table[name].keys.includes(chord));
    const handler = action && handlers[action];
    if (!handler) return;
    event.preventDefault();
    if (!event.repeat || table[action].repeats) handler(event);
  });
  const release = useEffectEvent((chord: string | null) => onRelease?.(chord));

  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener("keydown", (event) => press(event), { signal: listening.signal });
    window.addEventListener("keyup", (event) => release(chordOf(event)), { signal: listening.signal });
    window.addEventListener("blur", () => release(null), { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
