import type { ShortcutTable } from "@/components/keys/shortcut";

// Up and down never mean "equal": on stacked images, a reviewer would press them for top and bottom.
export const REVIEW_SHORTCUTS = {
  first: { keys: ["ArrowLeft", "1"], label: "The left image is better" },
  last: { keys: ["ArrowRight"], label: "The right image is better" },
  numbered: { keys: ["2", "3"], label: "The second, or the third" },
  stacked: { keys: ["ArrowUp", "ArrowDown"], label: "Top or bottom, when stacked" },
  tie: { keys: ["e"], label: "Equal" },
  neither: { keys: ["b"], label: "Both bad" },
  accept: { keys: ["a"], label: "No order: they do beat each other in a circle" },
  skip: { keys: ["s"], label: "Skip" },
  undo: { keys: ["u", "Backspace", "Mod+z"], label: "Undo" },
  earlier: { keys: ["["], label: "Previous answer" },
  later: { keys: ["]"], label: "Next answer" },
  leave: { keys: ["Escape"], label: "Back to the open question" },
  strip: { keys: ["h"], label: "Your answers" },
  remarks: { keys: ["n"], label: "Confidence, criteria and note" },
  confidence: { keys: ["c"], label: "Step through confidence" },
  reveal: { keys: ["i"], label: "Behind your last answer" },
  help: { keys: ["?"], label: "Keys" },
} satisfies ShortcutTable;
