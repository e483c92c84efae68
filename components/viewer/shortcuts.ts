import type { ShortcutTable } from "@/components/keys/shortcut";

export const VIEWER_SHORTCUTS = {
  side: { keys: ["v"], label: "Side by side" },
  flicker: { keys: ["f"], label: "Flicker (hold)" },
  wipe: { keys: ["w"], label: "Wipe" },
  moveWipe: { keys: [",", "."], label: "Move the wipe", repeats: true },
  difference: { keys: ["d"], label: "Difference" },
  amplify: { keys: ["x"], label: "Amplify the difference" },
  pairing: { keys: ["p"], label: "Lay another two over each other" },
  zoomIn: { keys: ["+", "="], label: "Zoom in", repeats: true },
  zoomOut: { keys: ["-"], label: "Zoom out", repeats: true },
  fit: { keys: ["0"], label: "Fit" },
  actualSize: { keys: ["z"], label: "True 1:1" },
  panAcross: { keys: ["Shift+ArrowLeft", "Shift+ArrowRight"], label: "Pan across", repeats: true },
  panAlong: { keys: ["Shift+ArrowUp", "Shift+ArrowDown"], label: "Pan up and down", repeats: true },
  keepZoom: { keys: ["l"], label: "Keep the zoom for the next images" },
  greyscale: { keys: ["g"], label: "Greyscale" },
  mirror: { keys: ["m"], label: "Mirror" },
  backdrop: { keys: ["t"], label: "Backdrop for transparency" },
} satisfies ShortcutTable;
