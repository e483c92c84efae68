import type { ShortcutTable } from "@/components/keys/shortcut";

export const SHEET_SHORTCUTS = {
  accept: { keys: ["a"], label: "Accept" },
  undo: { keys: ["u", "Mod+z"], label: "Undo" },
  next: { keys: ["j", "ArrowRight"], label: "Next", repeats: true },
  previous: { keys: ["k", "ArrowLeft"], label: "Previous", repeats: true },
} satisfies ShortcutTable;
