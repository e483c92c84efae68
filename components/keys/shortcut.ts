export interface Shortcut {
  /** As `KeyboardEvent.key` has them, letters in lower case, after "Mod+" or "Shift+". The first is the one shown. */
  keys: readonly string[];
  label: string;
  /** Whether a held key goes on firing. */
  repeats?: boolean;
}

/** Handlers, tooltips and the help sheet all read one such table. */
export type ShortcutTable<Action extends string = string> = Record<Action, Shortcut>;

type Keystroke = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

/** A keystroke in the notation of `Shortcut.keys`. */
export function chordOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: Keystroke): string {
  const named = key.length > 1;
  // A Cyrillic or Greek layout has no Latin letters, so there the key's place counts.
  const character = /^\P{ASCII}$/u.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  // Shift, Option and AltGr (which Windows reports as Ctrl+Alt) are how some layouts type a digit or a bracket.
  const typesSymbol = altKey && !named && !/^[a-z\d]$/i.test(character);
  const modifiers = [
    (metaKey || (ctrlKey && !typesSymbol)) && "Mod+",
    altKey && !typesSymbol && "Alt+",
    shiftKey && named && "Shift+",
  ];
  return modifiers.filter(Boolean).join("") + (named ? key : character.toLowerCase());
}

const GLYPHS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  Mod: "Ctrl",
};

export function keyLabel(chord: string): string {
  return chord
    .split(/\+(?=.)/)
    .map((part) => GLYPHS[part] ?? (part.length === 1 ? part.toUpperCase() : part))
    .join(" ");
}

/** The key to print on a button or in a tooltip. */
export function mainKey({ keys }: Shortcut): string {
  return keyLabel(keys[0]!);
}
