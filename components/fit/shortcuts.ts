import type { ShortcutTable } from "@/components/keys/shortcut";

export const FIT_SHORTCUTS = {
  next: { keys: ["j"], label: "Next" },
  previous: { keys: ["k"], label: "Previous" },
} satisfies ShortcutTable;
