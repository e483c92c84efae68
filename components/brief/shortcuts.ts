import type { ShortcutTable } from "@/components/keys/shortcut";

export const REFERENCE_SHORTCUTS = {
  toggle: { keys: ["r"], label: "Enlarge the references, or go back" },
} satisfies ShortcutTable;

/** While a reference is enlarged. */
export const ENLARGED_SHORTCUTS = {
  ...REFERENCE_SHORTCUTS,
  against: { keys: ["1", "2", "3"], label: "Set it against that image" },
  step: { keys: ["ArrowLeft", "ArrowRight"], label: "Against another image, or alone" },
  other: { keys: ["[", "]"], label: "Previous or next reference" },
} satisfies ShortcutTable;
