import type { ShortcutTable } from "@/components/keys/shortcut";

// The arrows are left to scrolling: this page is read more often than it is ruled on.
export const RULING_SHORTCUTS = {
  left: { keys: ["1"], label: "The first image is better" },
  right: { keys: ["2"], label: "The second image is better" },
  tie: { keys: ["e"], label: "Equal" },
  neither: { keys: ["b"], label: "Both bad" },
  withdraw: { keys: ["u"], label: "Take the ruling back, or withdraw the answers" },
  help: { keys: ["?"], label: "Keys" },
} satisfies ShortcutTable;
