import type { ShortcutTable } from "@/components/keys/shortcut";

export const SHEET_SHORTCUTS = {
  accept: { keys: ["a"], label: "Accept" },
  next: { keys: ["j", "ArrowRight"], label: "Next", repeats: true },
  previous: { keys: ["k", "ArrowLeft"], label: "Previous", repeats: true },
} satisfies ShortcutTable;
